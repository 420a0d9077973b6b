import posixpath
from dataclasses import replace
from functools import partial

from packaging.utils import canonicalize_name
from packaging.version import Version

from provisioner.builder.archives import FileRevision
from provisioner.builder.earlier import locked_source
from provisioner.builder.prebuilt import MOST_DOWNLOADS, Offers, WheelTrial, find_offers, with_variant
from provisioner.builder.recipe import Setting, build_recipe
from provisioner.builder.toolchain import Toolchain
from provisioner.builder.wheel import Build
from provisioner.builder.wheel_names import WheelHost
from provisioner.environments.disk_space import naming_full_disk
from provisioner.environments.index_files import IndexAccess
from provisioner.environments.pip_comparison import requirements_of
from provisioner.environments.resolved import Release
from provisioner.environments.target import read_interpreter
from provisioner.frozen import frozen
from provisioner.probes.environment import Place
from provisioner.probes.python import Python
from provisioner.stack.hooks.index import IndexHook
from provisioner.stack.spec import Package
from provisioner.stack.versions import CPU
from provisioner.tasks.base import (
    Change,
    Context,
    Host,
    HostPath,
    Missing,
    Part,
    Probe,
    Result,
    State,
    TaskError,
    arg,
    known,
)
from provisioner.tasks.conda.planned import dependency_terms
from provisioner.tasks.conda.settings import ChangesEnvironment
from provisioner.tasks.gpu import variables
from provisioner.tasks.gpu.compiled_package import planned_package, solved_release


@frozen
class Search:
    """For a package that is due."""

    place: Place
    build: Build
    access: IndexAccess
    release: Release
    offers: Offers
    gpus: tuple[str, ...]


@frozen
class Found:
    serves: bool = False  # what is installed needs no build
    search: Search | None = None


def may_take(package: Package, release: Release, python: Python, version: str) -> bool:
    """Whether a wheel of another version than the solved one would do for all that ask for the package."""
    if Version(version).public == Version(release.version).public:
        return True
    needs = [need for found in python.distributions.values() for need in requirements_of(found, "", python)]
    specifiers = [need.specifier for need in needs if canonicalize_name(need.name) == package.name]
    is_final = not Version(version).is_prerelease
    hook = package.hook
    return (
        is_final
        and isinstance(hook, IndexHook)
        and hook.allows(version)
        and all(s.contains(version) for s in specifiers)
    )


@frozen(kw_only=True)
class PrebuiltPackage(ChangesEnvironment, State[Found]):
    """Install one of `stack.from_index` from a wheel that somebody else built, if one fits. Its result has `serves`.

    Where that is false, `compiled_package` is to build it.
    """

    provides = (Part.PACKAGES,)
    needs = (Part.PYTHON, Part.TORCH)

    name: str = arg("The package's name.")
    build_dir: HostPath | None = arg(**variables.BUILD_DIR)

    def inspect(self, context: Context) -> Probe[Found]:
        account, (decision, package) = context.account, planned_package(context, self.name)
        place, python = yield from self.environment(context)
        if package not in decision.due:
            receipt = python.receipt_of(package.name)
            return Found(serves=package.is_from_index and ("wheel" in receipt or receipt.get("repo") != package.source))
        if not python.torch:
            raise Missing(f'"{place.name}" has no torch', made_by=Part.TORCH, fix="The env task installs it.")
        release, torch, network = solved_release(context, package), python.torch, (yield from self.network(account))
        terms = dependency_terms(context)
        target = yield from read_interpreter(account, network, python, [], terms)
        access = IndexAccess(account, network, target.settings, with_variant(decision.spec.wheel_indexes, torch.cuda))
        recipe, gpus = build_recipe(package, has_cuda=torch.cuda != CPU), decision.gpus
        builds = decision.lock_entry.builds if decision.lock_entry else {}
        locked = locked_source(builds, recipe.name, recipe.repo, None, python)
        offers = Offers()
        if package.prebuilt and not (locked and release.sdist and release.sdist.sha256 == locked.identity):
            fits = WheelHost(
                python.version, account.machine, decision.facts.os.glibc, torch.version, torch.cuda, torch.cxx11_abi
            )
            if package.listed and package.listed.hashes:  # no other file is allowed
                access = replace(access, further_indexes=())
            allows = partial(may_take, package, release, python)
            offers = yield from find_offers(access, package.name, recipe.data, fits, release.wheels, allows)
        build = Build(
            account,
            recipe,
            recipe.repo,
            release.version,
            FileRevision("", access, lambda _: release.wheels[0]),
            Setting(python, torch.cuda, context.earlier(Toolchain) or Toolchain(), gpus),
            1,
            posixpath.join(account.home, self.build_dir or f"{account.folders.cache}/build"),
            network,
            locked_source=locked.identity if locked else None,
            terms=terms,
        )
        return Found(search=Search(place, build, access, release, offers, gpus))

    def inspect_again(self, context: Context, before: Found) -> Probe[Found]:
        return known(before)

    def plan(self, found: Found) -> list[Change]:
        search = found.search
        return [Change("install a prebuilt wheel", partial(self.install, search), repeats=True)] if search else []

    def refuse_if_blocked(self, found: Found, host: Host) -> None:
        if found.search and found.search.offers.wheels:
            self.refuse_if_replaced_in_use(found.search, host)

    def refuse_if_replaced_in_use(self, search: Search, host: Host) -> None:
        if (in_use := self.in_use(host, search.place, search.build.python)) and search.release.replaces:
            raise in_use

    def preview(self, found: Found, host: Host) -> Result:
        assert found.search
        offers = found.search.offers
        if not offers.wheels:
            return self.without_wheel(found.search, offers.notes)
        lines = [
            f"install {offers.wheels[0].file.name}, if its contents and its kernels show that it fits",
            *offers.notes,
        ]
        return Result(changed=True, message="\n".join(lines), data={"serves": True}, warnings=offers.warnings)

    def without_wheel(self, search: Search, notes: list[str]) -> Result:
        release = search.release
        if not release.sdist:
            fix = "Name an index that has one with -e wheel_indexes=URL, or list another release."
            lines = [f"no wheel of {release.name} {release.version} fits, and there is no sdist for us to build."]
            raise TaskError("\n".join([*lines, *notes, *search.offers.warnings]), fix=fix)
        return Result(message="\n".join(notes), data={"serves": False}, warnings=search.offers.warnings)

    def install(self, search: Search, host: Host) -> Result:
        python, notes = search.build.python, list(search.offers.notes)
        in_use = partial(self.in_use, host, search.place, python)
        trial = WheelTrial(search.build, host, search.access, search.gpus, in_use)
        for offer in search.offers.wheels[:MOST_DOWNLOADS]:
            self.refuse_if_replaced_in_use(search, host)
            with naming_full_disk(host, python.site, search.build.build_dir, host.account.folders.cache):
                reason = trial.install(offer)
            if not reason:
                data = {"serves": True, "wheel": offer.file.name}
                message = "\n".join([offer.file.name, *notes])
                return Result(changed=True, message=message, data=data, warnings=search.offers.warnings)
            notes.append(f"Passed over {offer.file.name}: {reason}.")
        return self.without_wheel(search, notes)

    def describe(self, found: Found) -> Result:
        return Result() if found.search else Result(data={"serves": found.serves})
