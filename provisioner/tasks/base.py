"""What a task type is made of. With `provisioner.api`, this is the public Python.

A task is a frozen dataclass whose fields are its arguments, and one of three kinds:

- a `State` inspects the host and plans changes; the engine applies them, or in check mode only shows them
- an `Action` does something whose effect can't be known beforehand
- a `Query` only reads
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NewType, TypeVar

from provisioner.errors import InputError, Missing, TaskError
from provisioner.events import Diff, Row
from provisioner.language.scope import Scope
from provisioner.remote.account import Account
from provisioner.remote.host import Host
from provisioner.remote.peers import Peers
from provisioner.remote.probe import Probe, each, gather, known
from provisioner.remote.reads import Glob, Read, ReadText, Run, Stat
from provisioner.tasks.parts import Part

if TYPE_CHECKING:
    from provisioner.remote.rehearsal import Like, Rehearsal
    from provisioner.stack.lock import LockFile

__all__ = [
    "Action",
    "Change",
    "Check",
    "Context",
    "Diff",
    "Directive",
    "Glob",
    "Host",
    "HostPath",
    "InputError",
    "Local",
    "Missing",
    "Part",
    "Probe",
    "Query",
    "Read",
    "ReadText",
    "Result",
    "Run",
    "Stat",
    "State",
    "Task",
    "TaskError",
    "arg",
    "each",
    "gather",
    "known",
]

Found = TypeVar("Found")
Value = TypeVar("Value")
HostPath = NewType("HostPath", str)
"""A path on the host. A leading `~` is expanded before the task sees it."""

Check = Callable[[Any, Mapping[str, Any], Scope], object]
"""Given a value, the task's other arguments and the variables, raises InputError. Runs before any host is touched."""


def arg(
    help: str,
    default: Any = MISSING,
    *,
    variable: str | None = None,
    names: Sequence[str] = (),
    check: Check | None = None,
    raw: bool = False,
    secret: bool = False,
) -> Any:
    """Declare an argument.

    `variable` gives its value when the task does not. `names` are its spellings, if not only the field's name.
    A `raw` one is not rendered. A `secret` one is never shown.
    """
    metadata = {"help": help, "variable": variable, "names": tuple(names), "check": check, "raw": raw, "secret": secret}
    if isinstance(default, list | dict):
        return field(default_factory=default.copy, metadata=metadata)
    return field(default=default, metadata=metadata)


@dataclass(frozen=True)
class Context:
    """What a task may know besides its arguments and what it reads."""

    account: Account
    scope: Scope
    no_log: bool = False
    peers: Peers = field(default_factory=Peers)
    lock: "LockFile | None" = None
    rehearsal: "Rehearsal | None" = None
    environment: Mapping[str, str | None] = field(default_factory=dict)  # the task's `environment`
    secrets_used: set[str] = field(default_factory=set)
    values: Mapping[type, Any] = field(default_factory=dict)  # what this host's earlier tasks passed on, by type
    is_quick: bool = False  # the run only asks whether anything would change, so no torch is imported
    is_check: bool = False  # for an action that checks itself
    wants_diffs: bool = False
    is_thorough: bool = False  # it is `doctor`, which has seconds to spare for loading what is installed

    def earlier(self, kind: type[Value]) -> Value | None:
        """The last value of this type that a task on this host passed on in its Result."""
        return self.values.get(kind)

    def given(self, values: Sequence[object]) -> "Context":
        """As if an earlier task had passed these on."""
        return replace(self, values={**self.values, **{type(value): value for value in values}})

    def note_secrets_in(self, value: Any) -> None:
        """For what goes to the host and is in no argument. The host's jobs keep its secrets out of their logs."""
        self.secrets_used.update(self.scope.project.secrets.found_in(value))

    @property
    def shares_kernel(self) -> bool:
        return bool(self.rehearsal and self.rehearsal.shares_kernel)

    @property
    def like(self) -> "Like | None":
        """The real server that this host is rehearsed as."""
        return self.rehearsal.likes.get(self.peers.name) if self.rehearsal else None


@dataclass(frozen=True)
class Result:
    changed: bool = False
    message: str = ""
    data: Mapping[str, Any] = field(default_factory=dict)  # what `register` keeps
    failed: bool = False
    warnings: Sequence[str] = ()
    diffs: Sequence[Diff] = ()
    variables: Mapping[str, Any] = field(default_factory=dict)  # set for the rest of the run
    versions: Sequence[Row] = ()
    activate: str = ""
    passes_on: Sequence[object] = ()  # typed values for later tasks, which get them from Context.earlier
    facts: Mapping[str, Any] = field(default_factory=dict)  # each also in `ansible_facts`, there without `ansible_`
    skipped: bool = False


@dataclass(frozen=True)
class Change:
    """One difference, and how to remove it.

    `apply` may return a Result to say more. A change that `repeats` is planned on every run, like a `touch`, so it does
    not count as left over; its Result says whether anything really changed.
    """

    summary: str
    apply: Callable[[Host], object]
    diff: Diff | None = None
    repeats: bool = False
    incidental: bool = False  # is not reported, as one that only prepares for the next
    writes: str | None = None  # a path that the account must be able to write or make; check mode looks
    spares_environment: bool = False  # as a solve or a test does, which therefore needs no new generation


def apply_all(changes: Sequence[Change], host: Host) -> Result:
    """For those that can be planned only while another is being made."""
    for change in changes:
        change.apply(host)
    return Result(changed=bool(changes))


@dataclass(frozen=True, kw_only=True)
class Task:
    # The argument that takes the task's text when it is not `key=value` pairs.
    free_form: ClassVar[str | None] = None
    # The argument that collects every undeclared one.
    catch_all: ClassVar[str | None] = None
    # Arguments of which exactly one must be given, and groups of which at most one may be.
    one_of: ClassVar[tuple[str, ...]] = ()
    at_most_one_of: ClassVar[tuple[tuple[str, ...], ...]] = ()
    # Where in a role its relative file names are looked for.
    subfolder: ClassVar[str] = "files"
    # It sets facts, whose names can't be known beforehand.
    gives_facts: ClassVar[bool] = False
    # Variables that it always sets.
    sets: ClassVar[tuple[str, ...]] = ()
    # In check mode it can't be judged while a task that provides one of its needs has changes pending.
    provides: ClassVar[tuple[Part, ...]] = ()
    needs: ClassVar[tuple[Part, ...]] = ()
    # Likewise for a task of one of these types, for a need that is no Part.
    depends_on: ClassVar[tuple[str, ...]] = ()

    def try_out(self, scope: Scope) -> None:
        """Raise InputError for whatever else can be found wrong before any host is touched."""

    def may_create(self, path: str) -> bool:
        """Whether running it might make this absolute path. If no earlier task might, check mode fails on its lack."""
        return True


class State(Task, Generic[Found]):
    def inspect(self, context: Context) -> Probe[Found]:
        """Only reads. Raises Missing for an absent prerequisite."""
        raise TaskError(f"{type(self).__name__} must define inspect")

    def plan(self, found: Found) -> list[Change]:
        """Pure. An empty list means that the host is as wanted."""
        raise TaskError(f"{type(self).__name__} must define plan")

    def refuse_if_blocked(self, found: Found, host: Host) -> None:
        """Raise TaskError for whatever would stop the planned changes. It only reads, and check mode calls it."""

    def preview(self, found: Found, host: Host) -> Result | None:
        """For check mode: what the changes would do, if that takes more than `plan` knows. It leaves no trace."""
        return None

    def wait_for_others(self, found: Found, host: Host) -> None:
        """Called before the changes are made, for one that another host should make first."""

    def make_room(self, context: Context, host: Host) -> object | None:
        """Called just before the changes. With what it returns as an `earlier` value, the task inspects again."""
        return None

    def inspect_again(self, context: Context, before: Found) -> Probe[Found]:
        """After the changes. A task whose aim can move meanwhile, as a branch does, holds it where it was `before`."""
        return self.inspect(context)

    def describe(self, found: Found) -> Result:
        """The data and variables of the host as it now is."""
        return Result()


class Action(Task):
    # It is run in check mode too, and then changes nothing.
    checks_itself: ClassVar[bool] = False

    def guard(self, context: Context) -> Probe[bool | None]:
        """Whether it needs to run, or None if there is no telling."""
        return known(None)

    def skipped(self) -> Result:
        """The result when the guard says that there is nothing to do."""
        return Result()

    def run(self, host: Host, context: Context) -> Result:
        raise TaskError(f"{type(self).__name__} must define run")


class Query(Task):
    # Its reads may be answered by those that other tasks have just made.
    shares_reads: ClassVar[bool] = False
    # They may also be sent before its turn: they are quick, and it meets no other host.
    reads_ahead: ClassVar[bool] = False
    # False for one that puts a load on the host. Check mode reports it as not run.
    runs_in_check_mode: ClassVar[bool] = True

    def query(self, context: Context) -> Probe[Result]:
        raise TaskError(f"{type(self).__name__} must define query")

    def likely_reads(self, context: Context) -> Probe[object]:
        """A guess at what it will ask, harmless if wrong. It may be sent before the task's turn."""
        return known(None)


class Local(Task):
    """Works on variables alone, and needs no connection."""

    def evaluate(self, scope: Scope) -> Result:
        raise TaskError(f"{type(self).__name__} must define evaluate")


@dataclass(frozen=True)
class Controls:
    sleep: Callable[[float], None]
    ask: Callable[
        [str, bool], str | None
    ]  # given a question, and whether its answer is a secret. None if nobody is there.
    connect_anew: Callable[[], None]  # raises Unreachable


class Waits(Task):
    """Waits for a time, a person or its host, and needs no connection to begin with."""

    def wait(self, controls: Controls) -> Result:
        raise TaskError(f"{type(self).__name__} must define wait")


class Directive(Task):
    """Only declares arguments: the engine itself carries it out."""
