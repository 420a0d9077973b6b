from provisioner.language.project import Project
from provisioner.language.scope import Scope
from provisioner.stack.pins import with_pins
from provisioner.tasks.gpu.preflight import Preflight


def spec(goal="apex", **pins):
    """The spec that preflight makes for a goal, with these pins."""
    return with_pins(Preflight(goal=goal).spec("pytorch", Scope([], Project())), pins)
