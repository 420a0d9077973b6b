"""apex's hook: how each era of its setup.py is asked for extensions, and the check of apex.amp."""

import re
from typing import Any

from provisioner.builder.recipe import BuildRecipe, Invocation, Setting
from provisioner.errors import TaskError
from provisioner.probes.verdict import Verdict, run_one_check
from provisioner.remote.probe import Probe, each, gather
from provisioner.remote.reads import ReadText, Stat
from provisioner.stack.hooks.apex import extension_named, judge_limits, ref_families, signs
from provisioner.stack.plan import Plan

AMP_LEVELS = ("O1", "O2")
TRAIN_WITH_AMP = """
from apex import amp

model = torch.nn.Sequential(torch.nn.Linear(32, 32), torch.nn.ReLU(), torch.nn.Linear(32, 1)).to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=0.05)
model, optimizer = amp.initialize(model, optimizer, opt_level={level!r}, loss_scale=128.0, verbosity=0)
inputs, losses = torch.randn(64, 32, device=device), []
for _ in range(5):
    optimizer.zero_grad()
    loss = (model(inputs).float() - 1).pow(2).mean()
    with amp.scale_loss(loss, optimizer) as scaled:
        scaled.backward()
    optimizer.step()
    losses.append(loss.item())
if not losses[-1] < losses[0]:
    raise AssertionError("the loss did not fall: " + str(losses))
"""


class ApexBuild(BuildRecipe):
    options_may_be_secret = False

    @property
    def wants_amp(self) -> bool:
        return "amp" in self.package.features

    @property
    def default_branch(self) -> str:
        return ref_families()[0].ref

    @property
    def submodules(self) -> bool:
        return any(extension_named(name).submodules for name in self.options)

    @property
    def uses_cuda(self) -> bool:
        return self.package.hook.has_cuda_code

    def ref_to_try(self, chosen: str | None) -> str | None:
        """The chosen ref is looked for in a folder too, since only that ref suits the torch."""
        return None if chosen in (self.default_branch, "HEAD") else chosen

    def invocation(self, source: str, setting: Setting) -> Probe[Invocation]:
        setup, amp = yield from gather(ReadText(f"{source}/setup.py"), Stat(f"{source}/apex/amp"))
        if setup is None:
            raise TaskError("this source has no setup.py, so it is not apex")
        if self.wants_amp and not amp and not (yield from Stat(f"{source}/apex/amp.py")):
            raise TaskError("this ref of apex has no apex.amp", fix="The last that has it is -e apex_ref=25.04.")
        yield from self.check_needs(source, setting)
        return self.invocation_for(setup)

    def check_needs(self, source: str, setting: Setting) -> Probe[None]:
        """Refuse a checkout whose own text shows that it can't work here. The table of refs knows no fork."""
        relevant = [sign for sign in signs() if sign.extension in (None, *self.options)]
        texts = yield from each(ReadText(f"{source}/{sign.file}") for sign in relevant)
        python = setting.python
        plan = Plan(python.version, python.torch.version if python.torch else None, setting.cuda)
        for sign, text in zip(relevant, texts, strict=True):
            if not re.search(sign.text, text or ""):
                continue
            if finding := next(judge_limits(sign, "this apex", plan, "cuda_ext" in self.options), None):
                fix = "-e apex_ref=auto takes a ref that fits."
                raise TaskError(f"{finding.message} The sign is that {sign.name}.", fix=fix)

    def invocation_for(self, setup: str) -> Invocation:
        """The flags or variables that a setup.py with this text listens to.

        apex has had three ways to be asked for extensions, and each era ignores the others' in silence. The first two
        differ only in how pip must pass a flag on. Calling setup.py ourselves makes them one.
        """
        variables = {f"APEX_{name.upper()}": name for name in self.options}
        unknown = [name for variable, name in variables.items() if variable not in setup and f"--{name}" not in setup]
        if unknown:
            fix = "Take it out of apex_extensions, or choose another apex_ref."
            raise TaskError(f"this ref of apex has no extension {', '.join(unknown)}", fix=fix)
        by_variable = "APEX_CUDA_EXT" in setup
        return Invocation(
            flags=[] if by_variable else [f"--{name}" for name in self.options],
            environment=dict.fromkeys(variables, "1") if by_variable else {},
            # Since late 2022 setup.py runs `nvcc -V` even when it compiles no CUDA.
            script_options={"pretend_nvcc": not self.uses_cuda},
        )

    def judge_optional_modules(self, python: str, answer: dict[str, Any], verdict: Verdict) -> Probe[None]:
        free_gpus = [index for index, gpu in enumerate(answer["gpus"]) if not gpu["error"]]
        if error := answer["optional_imports"]["apex.amp"]:
            is_absent = "No module named 'apex.amp'" in error
            cell = "absent (-e apex_amp=true gets it)" if is_absent else "there, but it does not import"
            if self.wants_amp:
                verdict.failures.append(f"apex_amp is set, but apex.amp does not import: {error}")
        elif not self.wants_amp:
            cell = "present"
        else:
            trained = (yield from train_with_amp(python, free_gpus[0], verdict)) if free_gpus else None
            cell = trained or "present; training not run (no free GPU)"
        verdict.cells["apex.amp"] = cell


def train_with_amp(python: str, gpu: int, verdict: Verdict) -> Probe[str | None]:
    """Train at each level, and return the table's cell for that. None if the GPU was too full."""
    # Each in a process of its own, since O1 patches torch for good.
    checks = (run_one_check(python, "apex.amp", TRAIN_WITH_AMP.format(level=level), gpu) for level in AMP_LEVELS)
    results = dict(zip(AMP_LEVELS, (yield from each(checks)), strict=True))
    failed = {level: result for level, result in results.items() if result["error"]}
    if failed and all(result["busy"] for result in failed.values()):
        return None
    verdict.failures += [f"apex.amp failed at {level}: {result['error']}" for level, result in failed.items()]
    return "FAILED to train" if failed else f"trained at {' and '.join(AMP_LEVELS)}"


HOOK = ApexBuild
