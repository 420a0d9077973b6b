from dataclasses import replace
from functools import partial

from provisioner.environments import ledger
from provisioner.environments.catalogue import read_held
from provisioner.environments.generations import prepare, take_step
from provisioner.frozen import frozen
from provisioner.probes.drift import Drift, PackageChange, read_drift
from provisioner.probes.environment import Place, lost_generation, switched_meanwhile
from provisioner.probes.generations import NextGeneration, number_of
from provisioner.tasks.base import Change, Context, Host, Part, Probe, Result, State, TaskError, arg, known
from provisioner.tasks.conda.settings import InEnvironment
from provisioner.tasks.gpu.shared_plan import Company

VERIFIED, READY = "verified", "ready"


def is_damage(change: PackageChange) -> bool:
    """Not the files that a package which somebody installed has taken over, unless they are a build's."""
    return change.kind == "damaged" and bool(not change.replaced_by or (change.now and change.now.is_built))


@frozen
class Found:
    place: Place
    drift: Drift | None
    coming: NextGeneration | None  # if this run has made one
    company: list[str]  # the hosts that must be ready too
    replaced: list[str]  # what somebody had installed by hand, and the new generation lacks

    @property
    def by_hand(self) -> list[PackageChange]:
        """What somebody changed, and the run has left so. A loss, or damage, stays a difference until it is mended."""
        changes = self.drift.changes if self.drift else []
        return [one for one in changes if not (one.is_loss or is_damage(one))]

    @property
    def unmended(self) -> list[PackageChange]:
        """`verify` speaks of what we installed."""
        changes = self.drift.changes if self.drift and not self.drift.is_unfinished else []
        return [one for one in changes if is_damage(one) and not (one.is_loss or (one.now and one.now.is_built))]


@frozen(kw_only=True)
class Switch(InEnvironment, State[Found]):
    """Make the generation that this run has changed the current one, in one step. Put it after `verify`.

    In any environment, what was changed by hand and has been kept is named, and from then on is no drift.
    """

    needs = (Part.CONDA, Part.PYTHON, Part.TORCH, Part.TOOLCHAIN, Part.PACKAGES)

    together: bool = arg(
        "Hosts that are asked for the same switch only if all of them can.", False, variable="switch_together"
    )

    def inspect(self, context: Context) -> Probe[Found]:
        place, drift = yield from self.read_there(context, lambda place: read_drift(context.account, place.prefix))
        coming, company = context.earlier(NextGeneration), context.earlier(Company) or Company([], [])
        lost = coming and place.is_copied_first and place.generations and place.generations.at(coming.path)
        if lost and lost.state != "begun":
            raise lost_generation()
        is_made = bool(coming and place.prefix == coming.path)
        if coming and place.is_copied_first and place.generations and place.generations.current != coming.current:
            raise switched_meanwhile(place)  # what this run found as wanted is no longer current
        # Also from a host with nothing to switch, which the others could not tell from one that failed.
        context.peers.post(is_made, VERIFIED)
        others = [*company.sharing, *(company.alike if self.together else ())]
        replaced = []
        if coming and is_made and coming.current:
            replaced = (
                yield from read_held(context.account, coming.current, by_hand="packages", beside=coming.path)
            ).by_hand
        return Found(place, drift, coming if is_made else None, list(dict.fromkeys(others)), replaced)

    def inspect_again(self, context: Context, before: Found) -> Probe[Found]:
        return known(
            replace(
                before,
                drift=replace(before.drift, changes=before.unmended, has_ledger=True, is_unfinished=False)
                if before.drift
                else None,
                coming=None,
            )
        )

    def plan(self, found: Found) -> list[Change]:
        changes, drift = [], found.drift
        if drift and drift.is_writable and (drift.is_unfinished or found.by_hand or not drift.has_ledger):
            changes.append(Change("note what is installed", partial(self.note, found), incidental=True))
        if coming := found.coming:
            summary = f'"{found.place.name}" is now generation {number_of(coming.path)}'
            changes.append(Change(summary, partial(self.switch, coming)))
        return changes

    def switch(self, coming: NextGeneration, host: Host) -> None:
        take_step(host, coming, "switch")

    def wait_for_others(self, found: Found, host: Host) -> None:
        if not found.coming:
            return
        prepare(host, found.coming)
        peers = host.peers
        peers.post(True, READY)
        host.progress("waiting for the other hosts")
        arrived = {name: peers.posted_by(name, VERIFIED) for name in found.company}
        late = [
            name
            for name, is_made in arrived.items()
            if is_made is None or (is_made and not peers.posted_by(name, READY))
        ]
        if late:
            fix = "The current generation is as it was. The new one is kept, and the next run takes it up."
            raise TaskError(f"not switched, since {', '.join(late)} did not get as far", fix=fix)

    def note(self, found: Found, host: Host) -> Result:
        if found.drift and found.drift.is_unfinished:
            # Only then can an interrupted install of ours be told from somebody's own.
            ledger.accept(host, found.place.prefix, [])
            found = replace(found, drift=host.read(read_drift(host.account, found.place.prefix)))
        ledger.accept(host, found.place.prefix, [change.key for change in found.by_hand])
        return Result(warnings=[f"By hand, {change}. That is kept." for change in found.by_hand])

    def describe(self, found: Found) -> Result:
        place = found.place
        mend = "It stays so, and is drift until it is installed again, or you run `provision env diff --accept`."
        warnings = [f"By hand, {change}. {mend}" for change in found.unmended]
        kept = "The generation before keeps it, and only --force prunes that."
        warnings += [
            f"This run replaced {name}, which somebody had installed by hand. {kept}" for name in found.replaced
        ]
        if self.together and not place.is_generation:
            warnings.append(f'"{place.name}" has no generations, so it is changed in place, whatever other hosts do.')
        generation = number_of(place.prefix) if place.is_generation else None
        # From here on, a task that changes the environment changes it in place.
        return Result(data={"generation": generation}, warnings=warnings, passes_on=[NextGeneration()])
