"""Works out from a playbook's text which variables it can read, whether or not its tasks run."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import jinja2

from provisioner.errors import InputError, Undetermined
from provisioner.language import jinja
from provisioner.language.conditions import inside_braces
from provisioner.language.project import Project, find, is_vault
from provisioner.language.references import References, references_in
from provisioner.language.scope import Scope
from provisioner.language.values import FileList, FileMapping, NothingKnown, Template, one_or_many
from provisioner.playbook import keywords
from provisioner.playbook.load import load_vars_files
from provisioner.playbook.model import Play, Role, Step
from provisioner.playbook.step import INCLUDES
from provisioner.tasks.arguments import declared

# Task arguments that hold an expression without {{ }}.
EXPRESSION_ARGUMENTS = {"assert": "that", "debug": "var"}
# The reader for a dynamic template in a variable's value or a play's keyword. No one task stands for it.
ANY_TASK = "any task"


def is_constant(value: Any) -> bool:
    return value is not None and not isinstance(value, Template)


def is_unseen_include(step: Step) -> bool:
    """Whether it may bring tasks or variables that are not among the play's own."""
    if step.action not in INCLUDES:
        return False
    return bool(step.arguments.get("public")) or any(isinstance(value, Template) for value in step.arguments.values())


class ReadableVariables:
    """Collects the names that plays, tasks, variables and template files refer to.

    A *dynamic reader* may read more than its text shows: an include with a computed file name, `lookup('vars', name)`,
    or a task type of the user's own. It is known by its position, and only running it tells what it reads.
    """

    def __init__(self, project: Project) -> None:
        self.project = project
        self.names: set[str] = set()
        self.dynamic_readers: set[Hashable] = set()
        self.seen_layers: dict[int, object] = {}  # by id; holding each keeps its id from being reused

    def add_play(self, play: Play) -> None:
        folders = play.inherited.folders
        for key, value in play.keywords.items():
            if key not in keywords.PLAY_LISTS:
                self.add_value(value, folders, ANY_TASK)
        self.add_layers(play.variables, folders)
        self.add_roles(play.roles, folders)
        self.add_vars_files(play)
        for step in play.steps:
            self.add_step(step)

    def add_vars_files(self, play: Play) -> None:
        entries, reader = play.keywords.get("vars_files"), play.keywords.where("vars_files")
        folders = play.inherited.folders
        self.add_value(entries, folders, reader)
        try:
            self.add_layers(load_vars_files(entries, Scope([NothingKnown()], self.project, folders)), folders)
        except (InputError, Undetermined):
            self.dynamic_readers.add(reader)

    def add_roles(self, roles: Iterable[Role], folders: Sequence[Path]) -> None:
        for role in roles:
            self.add_layers((*role.variables, *role.defaults), (role.path, *folders))

    def add_layers(self, layers: Iterable[Mapping[str, Any]], folders: Sequence[Path]) -> None:
        """Add what the values of these variables refer to."""
        for layer in layers:
            if id(layer) not in self.seen_layers:
                self.seen_layers[id(layer)] = layer
                self.add_value(layer, folders, ANY_TASK)

    def add_step(self, step: Step) -> None:
        inherited, folders = step.inherited, step.inherited.folders
        self.add_layers((*inherited.variables, *inherited.parameters), folders)
        self.add_roles(inherited.roles, folders)
        settings = [located.value for located in (*inherited.environments, *inherited.settings.values())]
        for value in (step.keywords, step.arguments, *settings):
            self.add_value(value, folders, step.position)

        conditions = [*inherited.conditions]
        for keyword in ("until", "changed_when", "failed_when"):
            conditions += step.conditions(keyword)
        expressions = [condition.value for condition in conditions]
        if step.action in EXPRESSION_ARGUMENTS:
            expressions += one_or_many(step.arguments.get(EXPRESSION_ARGUMENTS[step.action]))
        for expression in expressions:
            self.add_expression(expression, step)

        for argument in declared(step.task):
            if argument.variable and not is_constant(step.arguments.get(argument.field)):
                self.names.add(argument.variable.partition(".")[0])
        if not step.task.__module__.startswith("provisioner.") or is_unseen_include(step):
            self.dynamic_readers.add(step.position)
        elif step.action == "include_vars":
            self.add_include_vars(step)
        elif step.action == "template":
            self.add_template_task(step)

    def add_template_task(self, step: Step) -> None:
        """Add its file, parsed with the task's own delimiters."""
        src = step.arguments["src"]
        if not is_constant(src):
            self.dynamic_readers.add(step.position)
            return
        delimiters = {key: str(value) for key, value in step.arguments.items() if key.endswith("_string")}
        found = References(templates={str(src)})
        self.add_references(found, step.inherited.folders, step.position, jinja.environment(**delimiters))

    def add_include_vars(self, step: Step) -> None:
        """Add a plain file with a constant name. A vault is not opened for a task that may be skipped."""
        name, folders = step.arguments.get("file"), step.inherited.folders
        if is_constant(name):
            with suppress(InputError, OSError):
                path = find(str(name).strip(), folders, "vars")
                if not is_vault(path):
                    self.add_layers([self.project.load_variables(path)], folders)
                    return
        self.dynamic_readers.add(step.position)

    def add_expression(self, expression: Any, step: Step) -> None:
        if not isinstance(expression, str):
            return
        inner = inside_braces(expression)
        if inner is not None:  # its value may be another condition
            self.dynamic_readers.add(step.position)
        found = references_in("{{ " + (inner or expression) + " }}", jinja.environment())
        self.add_references(found, step.inherited.folders, step.position)

    def add_value(self, value: Any, folders: Sequence[Path], reader: Hashable) -> None:
        if isinstance(value, Template):
            self.add_references(references_in(jinja.keep_backslashes(value), jinja.environment()), folders, reader)
        elif isinstance(value, FileMapping):
            for key, item in value.items():
                self.add_value(key, folders, reader)
                self.add_value(item, folders, reader)
        elif isinstance(value, FileList):
            for item in value:
                self.add_value(item, folders, reader)

    def add_references(
        self,
        found: References,
        folders: Sequence[Path],
        reader: Hashable,
        environment: jinja2.Environment | None = None,
    ) -> None:
        """Add a template's variables, and those of the template files that it leads to."""
        waiting, seen = [(found, folders)], set[Path]()
        while waiting:
            found, folders = waiting.pop()
            self.names.update(found.variables)
            if found.is_dynamic:
                self.dynamic_readers.add(reader)
            for name in found.templates:
                try:
                    path = find(name, folders, "templates").resolve()
                    text = self.project.read_text(path)[0]
                except InputError:  # an earlier task may make it
                    self.dynamic_readers.add(reader)
                    continue
                if path not in seen:
                    seen.add(path)
                    waiting.append((references_in(text, environment or jinja.environment()), (path.parent, *folders)))
