"""Finds the variables and the template files that Jinja source refers to, without rendering it."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field

import jinja2
from jinja2 import nodes

from provisioner.language.jinja import LOOKUP_FUNCTIONS

# After `hostvars[HOST].`, these reach any of the host's variables.
MAPPING_METHODS = ("get", "items", "keys", "values")


@dataclass
class References:
    """What one template refers to, in every branch."""

    variables: set[str] = field(default_factory=set)
    templates: set[str] = field(default_factory=set)  # file names, from includes, imports and the template lookup
    is_dynamic: bool = False  # it computes a name, as in lookup('vars', name), so there may be more

    def add_names(self, names: set[str], expressions: Sequence[nodes.Node]) -> None:
        """Add to `names` each expression that is a constant. Any other makes the template dynamic."""
        for expression in expressions:
            if isinstance(expression, nodes.Const):
                names.add(str(expression.value))
            else:
                self.is_dynamic = True

    def add_lookup(self, call: nodes.Call) -> None:
        if call.dyn_args or not call.args or not isinstance(call.args[0], nodes.Const):
            self.is_dynamic = True
            return
        lookup = str(call.args[0].value).removeprefix("ansible.builtin.")
        if lookup == "vars":
            self.add_names(self.variables, call.args[1:])
        elif lookup == "template":
            self.add_names(self.templates, call.args[1:])

    def add_host_variable(self, node: nodes.Getattr | nodes.Getitem) -> None:
        """Add the NAME of `hostvars[HOST].NAME` or `hostvars[HOST]['NAME']`."""
        if isinstance(node, nodes.Getitem):
            self.add_names(self.variables, [node.arg])
        elif node.attr in MAPPING_METHODS:
            self.is_dynamic = True
        else:
            self.variables.add(node.attr)


def is_one_hosts_variables(node: nodes.Node) -> bool:
    """Whether the node is `hostvars[HOST]` or `hostvars.HOST`."""
    if not isinstance(node, nodes.Getattr | nodes.Getitem):
        return False
    return isinstance(node.node, nodes.Name) and node.node.name == "hostvars"


@functools.lru_cache(maxsize=8192)
def references_in(source: str, environment: jinja2.Environment) -> References:
    """What a template refers to. One with a syntax error can't be rendered, so it refers to nothing."""
    found = References()
    try:
        tree = environment.parse(source)
    except (jinja2.TemplateSyntaxError, RecursionError):
        return found

    whole_hostvars = 0  # the uses of `hostvars` that do not go on to name one variable
    for node in tree.find_all(nodes.Node):
        match node:
            case nodes.Name(name="hostvars"):
                whole_hostvars += 1
            case nodes.Name(ctx="load") if node.name not in LOOKUP_FUNCTIONS:
                found.variables.add(node.name)
            case nodes.Call(node=nodes.Name(name=function)) if function in LOOKUP_FUNCTIONS:
                found.add_lookup(node)
            case nodes.Include() | nodes.Import() | nodes.FromImport() | nodes.Extends():
                found.add_names(found.templates, [node.template])
            case nodes.Getattr() | nodes.Getitem() if is_one_hosts_variables(node.node):
                found.add_host_variable(node)
                whole_hostvars -= 1
    if whole_hostvars:
        found.is_dynamic = True
    return found
