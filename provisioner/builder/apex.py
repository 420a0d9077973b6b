"""The recipe for apex."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from provisioner.builder.recipe import Invocation, Recipe, Setting
from provisioner.errors import TaskError
from provisioner.remote.probe import Probe, each, gather
from provisioner.remote.reads import ReadText, Stat
from provisioner.stack.facts import Facts
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Plan
from provisioner.stack.rules.apex import within_limits
from provisioner.stack.rules.case import Case
from provisioner.stack.tables import ApexSign, apex_extension, rows

SLOW_FIRST = ("softmax", "rope", "rotary", "weight_gradient", "fused_dense", "mlp")


@dataclass(frozen=True)
class ApexRecipe(Recipe):
    amp: bool = False

    @classmethod
    def of(cls, extensions: Sequence[str], amp: bool) -> "ApexRecipe":
        names = sorted({name for asked in extensions for name in (asked, *apex_extension(asked).requires)})
        rows = [apex_extension(name) for name in names]
        return cls(
            name="apex",
            options=tuple(names),
            modules=tuple(module for row in rows for module in row.modules),
            submodules=any(row.submodules for row in rows),
            depth=1,
            compiles=bool(names),
            uses_cuda=any(name != "cpp_ext" for name in names),
            headers=("cublas_v2.h", "cusparse.h"),
            amp=amp,
        )

    def invocation(self, source: str, setting: Setting) -> Probe[Invocation]:
        setup, amp = yield from gather(ReadText(f"{source}/setup.py"), Stat(f"{source}/apex/amp"))
        if setup is None:
            raise TaskError("this source has no setup.py, so it is not apex")
        if self.amp and not amp and not (yield from Stat(f"{source}/apex/amp.py")):
            raise TaskError("this ref of apex has no apex.amp", fix="The last that has it is -e apex_ref=25.04.")
        yield from self.check_needs(source, setting)
        return self.invocation_for(setup)

    def check_needs(self, source: str, setting: Setting) -> Probe[None]:
        """The table of refs ages, and knows no fork. The checkout's own text says what it needs."""
        signs = [sign for sign in rows(ApexSign) if sign.extension in (None, *self.options)]
        texts = yield from each(ReadText(f"{source}/{sign.file}") for sign in signs)
        python = setting.python
        plan = Plan(python.version, python.torch.version if python.torch else None, setting.cuda)
        case = Case(Facts(), Pins(apex_extensions=self.options), plan)
        for sign, text in zip(signs, texts, strict=True):
            for finding in within_limits(case, sign, "this apex") if re.search(sign.text, text or "") else ():
                raise TaskError(
                    f"{finding.message} The sign is that {sign.name}.", fix="-e apex_ref=auto takes a ref that fits."
                )

    def invocation_for(self, setup: str) -> Invocation:
        """apex has had three ways to be asked for extensions, and each era ignores the others' in silence.

        The first two differ only in how pip must pass a flag on. Calling setup.py ourselves makes them one.
        """
        variables = {f"APEX_{name.upper()}": name for name in self.options}
        if unknown := [
            name for variable, name in variables.items() if variable not in setup and f"--{name}" not in setup
        ]:
            fix = "Take it out of apex_extensions, or choose another apex_ref."
            raise TaskError(f"this ref of apex has no extension {', '.join(unknown)}", fix=fix)
        by_variable = "APEX_CUDA_EXT" in setup
        return Invocation(
            flags=[] if by_variable else [f"--{name}" for name in self.options],
            environment=dict.fromkeys(variables, "1") if by_variable else {},
            # Since late 2022 setup.py runs `nvcc -V` even when it compiles no CUDA.
            order={"slow_first": SLOW_FIRST, "pretend_nvcc": not self.uses_cuda},
        )
