"""Variables that are set, but that the other settings leave without effect."""

from dataclasses import replace

from provisioner.language.scope import Scope
from provisioner.stack.pins import Pins
from provisioner.stack.plan import Choice, warn


def with_ineffective_variables(choice: Choice, pins: Pins, scope: Scope) -> Choice:
    """Only a warning: an inventory may set them for its other hosts or playbooks."""
    if not (pins.env_is_fixed and pins.goal != "verify" and scope.get("conda_packages")):
        return choice
    message = "conda_packages is set, but env_python names an interpreter with no conda, so none is installed."
    finding = warn("ineffective-variable", message, "Use pip_packages, or env_name in place of env_python.")
    return replace(choice, findings=[finding, *choice.findings])
