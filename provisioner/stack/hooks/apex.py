"""apex's hook: its refs and extensions against torch, Python, CUDA and the GPUs, by the tables data/apex*.yaml."""

import functools
import re
from collections.abc import Iterator
from dataclasses import field
from typing import Any

from provisioner.errors import InputError, did_you_mean
from provisioner.frozen import frozen
from provisioner.stack import toolchain
from provisioner.stack.hooks import Hook
from provisioner.stack.plan import Finding, Plan, blocked, warn
from provisioner.stack.rules.candidate import Candidate
from provisioner.stack.table_files import read_table
from provisioner.stack.versions import CPU, Version, older, series, within

LIBRARIES = {"cudnn": "cuDNN", "nccl": "NCCL"}


@frozen(kw_only=True)
class SourceLimits:
    """What some apex sources run with."""

    torch: Version | None = None
    tested_from: Version | None = None
    last_torch: Version | None = None
    last_cuda_ext: Version | None = None
    last_cuda: Version | None = None
    python: Version | None = None


@frozen
class RefFamily(SourceLimits):
    ref: str
    also: list[str] = field(default_factory=list)
    amp: bool = False
    lacks: list[str] = field(default_factory=list)

    def has(self, ref: str) -> bool:
        """Whether a ref is one of these. A commit may be cut to seven digits."""
        names = (self.ref, *self.also)
        return ref in names or (len(ref) >= 7 and any(len(name) == 40 and name.startswith(ref) for name in names))


@frozen
class Sign(SourceLimits):
    """A text in a checkout that shows what the checkout needs."""

    name: str
    file: str
    text: str
    extension: str | None = None

    def __post_init__(self) -> None:
        re.compile(self.text)


@frozen
class Extension:
    name: str
    modules: list[str] = field(default_factory=list)
    submodules: bool = False
    requires: list[str] = field(default_factory=list)
    cuda: Version | None = None
    capability: Version | None = None
    libraries: dict[str, Version] = field(default_factory=dict)
    torch: Version | None = None


@functools.cache
def ref_families() -> list[RefFamily]:
    return read_table("apex", RefFamily)


@functools.cache
def signs() -> list[Sign]:
    return read_table("apex_signs", Sign)


@functools.cache
def known_extensions() -> dict[str, Extension]:
    return {row.name: row for row in read_table("apex_extensions", Extension)}


@functools.cache
def family_of(ref: str) -> RefFamily | None:
    return next((family for family in ref_families() if family.has(ref)), None)


def extension_named(name: str) -> Extension:
    """An extension that is newer than the table has no known limits. The checkout says whether it exists."""
    return known_extensions().get(name) or Extension(name)


def check_extensions(names: list[str], *_: object) -> None:
    """A name close to a known one is a typo. Any other may be newer than our table, and the checkout will say."""
    known = known_extensions()
    for name in names:
        if name not in known and (did_you_mean(name, known) or not name.isidentifier()):
            raise InputError(f"apex has no extension '{name}'", fix=did_you_mean(name, known))


def span_of(oldest: str | None, newest: str | None) -> str:
    if oldest and newest:
        return f"{oldest} to {newest}"
    return f"{newest} at most" if newest else f"{oldest} or later"


def judge_limits(limits: SourceLimits, name: str, plan: Plan, has_cuda_ext: bool) -> Iterator[Finding]:
    """The findings on a plan's Python, torch and CUDA for the sources that `name` stands for."""
    torch, cuda = plan.torch or "", plan.cuda or ""
    oldest = limits.tested_from or limits.torch
    newest = limits.last_torch or (limits.last_cuda_ext if has_cuda_ext else None)
    if not within(torch, limits.torch, newest):
        yield blocked("apex-torch", f"{name} is for torch {span_of(oldest, newest)}, not {torch}.")
    elif not within(torch, limits.tested_from, None):
        message = f"{name} asks for torch {limits.tested_from} or later; it may not work with {torch}."
        yield warn("apex-torch", message, "-e apex_ref=auto takes the ref that suits it best.")
    if plan.python and not within(plan.python, limits.python, None):
        yield blocked("apex-python", f"{name} needs Python {limits.python} or later, not {plan.python}.")
    if has_cuda_ext and cuda != CPU and not within(cuda, None, limits.last_cuda):
        yield blocked("apex-cuda", f"the cuda_ext of {name} compiles with CUDA {limits.last_cuda} at most, not {cuda}.")


def judge_extension(candidate: Candidate, name: str) -> Iterator[Finding]:
    row, rule, is_kept = extension_named(name), "apex-extension", candidate.plan.keeps_torch
    if not within(candidate.cuda, row.cuda, None):
        yield blocked(rule, f"apex's {name} needs CUDA {row.cuda} or later, not {candidate.cuda}.")
    for capability in toolchain.capabilities(candidate.facts) if row.capability else ():
        if not within(capability, row.capability, None):
            yield blocked(rule, f"apex's {name} needs a GPU of capability {row.capability}, not {capability}.")
    for library, oldest in row.libraries.items():
        if library == "cudnn" and candidate.spec.cudnn:
            continue  # the user's own is judged by the build
        needs = f"apex's {name} needs {LIBRARIES.get(library, library)} {oldest}"
        found = (candidate.env.packages or {}).get(library) if is_kept else None
        if found and older(found, oldest):
            yield blocked(rule, f"{needs}, but {candidate.subject} has {found}.")
        elif not found and not within(candidate.torch, row.torch, None):
            message = f"{needs}, which torch's wheels bring from {row.torch}; this is {candidate.subject}."
            if is_kept:  # it may use the system's
                yield warn(rule, message, f"Use -e torch_version={row.torch} or later.")
            else:
                yield blocked(rule, message)


class ApexHook(Hook):
    """A package's options are apex's extensions, and its one feature is `amp`."""

    @staticmethod
    def check_tables() -> None:
        for read in (ref_families, signs, known_extensions):
            read()

    @property
    def wants_amp(self) -> bool:
        return "amp" in self.package.features

    @property
    def cuda_extensions(self) -> list[str]:
        return [name for name in self.package.options if name != "cpp_ext"]

    @property
    def compiles(self) -> bool:
        return bool(self.package.options)

    @property
    def has_cuda_code(self) -> bool:
        return bool(self.cuda_extensions)

    @property
    def options(self) -> tuple[str, ...]:
        required = [name for asked in self.package.options for name in extension_named(asked).requires]
        return tuple(sorted({*self.package.options, *required}))

    @property
    def modules_of_options(self) -> tuple[str, ...]:
        return tuple(module for name in self.options for module in extension_named(name).modules)

    def pick_ref(self, candidate: Candidate) -> str:
        """The ref that was built if nothing blocks it, and otherwise the first with the fewest findings."""
        built = candidate.env.apex_ref
        if built and self.wants_amp and not family_of(built):
            built = None  # there is no telling whether it has apex.amp
        faults = {}
        for ref in [*filter(None, [built]), *(family.ref for family in ref_families())]:
            severities = [finding.severity for finding in self.findings_for(ref, candidate.plan)]
            faults[ref] = severities.count("blocked"), 0 if ref == built else len(severities)
            if not any(faults[ref]):
                return ref
        return min(faults, key=lambda ref: faults[ref])

    def why_ref(self, candidate: Candidate) -> str:
        if candidate.plan.ref_of(self.package.name) == candidate.env.apex_ref:
            return "built before, and it still fits"
        newest = f"the newest for torch {candidate.torch}"
        return f"{newest} that has apex.amp" if self.wants_amp else newest

    def judge_versions(self, candidate: Candidate) -> Iterator[Finding]:
        yield from super().judge_versions(candidate)
        if self.cuda_extensions and candidate.cuda == CPU:
            message = f"{candidate.subject} is CPU-only, so apex's {', '.join(self.cuda_extensions)} can't be built."
            yield blocked("torch-has-no-cuda", message)
            return
        for name in self.cuda_extensions:
            yield from judge_extension(candidate, name)

    def judge_ref(self, candidate: Candidate) -> Iterator[Finding]:
        if ref := candidate.plan.ref_of(self.package.name):
            yield from self.findings_for(ref, candidate.plan)

    def findings_for(self, ref: str, plan: Plan) -> Iterator[Finding]:
        """A ref that the table does not know has none. It is judged later, by its checkout."""
        if not (family := family_of(ref)):
            return
        name = f"apex {ref[:10]}"
        yield from judge_limits(family, name, plan, "cuda_ext" in self.package.options)
        if self.wants_amp and not family.amp:
            yield blocked("apex-amp", f"{name} has no apex.amp, which apex_amp asks for.")
        if lacking := [extension for extension in self.package.options if extension in family.lacks]:
            yield blocked("apex-extension", f"{name} has no extension {', '.join(lacking)}.")

    def judge_installed(self, candidate: Candidate) -> Iterator[Finding]:
        found = candidate.env.apex
        if found and not candidate.env.apex_ref and series(found) != self.recipe.version:
            message = f'the apex {found} in "{candidate.spec.env}" is an unrelated package of that name, from PyPI.'
            yield warn("unrelated-apex", message, "`provision run apex` replaces it with NVIDIA's.")

    def concessions(self) -> list[dict[str, Any]]:
        asked = self.package.options
        contrib = [name for name in asked if name not in self.recipe.options]
        found: list[dict[str, Any]] = [{"apex_amp": False}] if self.wants_amp else []
        for dropped in [*([name] for name in contrib), contrib] if contrib else []:
            found.append({"apex_extensions": tuple(name for name in asked if name not in dropped)})
        if self.cuda_extensions:
            found.append({"apex_extensions": ("cpp_ext",)})
        return found


HOOK = ApexHook
