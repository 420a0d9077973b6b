"""Finding the hosts of a batch that see the same conda or environment, as with a home on NFS."""

from dataclasses import dataclass, replace

from provisioner.remote.peers import Peers
from provisioner.stack.facts import Facts
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Finding, blocked
from provisioner.stack.sharing import as_one


@dataclass(frozen=True)
class Note:
    root: str
    env: str
    facts: Facts
    pins: Pins


@dataclass(frozen=True)
class Shared:
    facts: Facts  # of all that share the environment, as one host
    others: list[str]
    findings: list[Finding]


def compare_notes(peers: Peers, root: str, env: str, facts: Facts, pins: Pins) -> Shared:
    """`root` and `env` are the identities of two folders. Every host waits here for the others."""
    notes: dict[str, Note] = peers.exchange(Note(root, env, facts, replace(pins, max_jobs=None)))
    peers.batch.sharers[peers.name] = tuple(
        host for host, note in notes.items() if root == note.root or env == note.env
    )
    same = {host: note for host, note in notes.items() if note.env == env}
    others = [host for host in same if host != peers.name]
    findings = []
    if odd := [host for host in others if same[host].pins != same[peers.name].pins]:
        message = f"{', '.join(odd)} has the same environment, but is asked for other versions."
        findings.append(
            blocked("shared-pins", message, "Give them the same variables, or each an env_name of its own.")
        )
    return Shared(as_one(facts, [note.facts for note in same.values()]) if others else facts, others, findings)
