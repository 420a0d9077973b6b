"""Our Jinja: sandboxed, strict about undefined names, and passing values on without parsing text again."""

import functools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import CodeType
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.nativetypes import NativeCodeGenerator
from jinja2.sandbox import SandboxedEnvironment

from provisioner.errors import InputError, Position, ProvisionError, UndefinedVariable, Undetermined, at, did_you_mean
from provisioner.language import limits
from provisioner.language.filters import FILTERS
from provisioner.language.predicates import TESTS
from provisioner.language.values import OMIT

LOOKUP_FUNCTIONS = ("lookup", "query", "q")


class Undefined(jinja2.ChainableUndefined, jinja2.StrictUndefined):
    """`a.b.c | default(1)` works; any other use is an error."""

    __slots__ = ()
    __repr__ = jinja2.StrictUndefined.__str__


def refuse_size() -> None:
    raise InputError(f"this expands past the limit of {limits.RENDERED_CHARACTERS >> 20} MiB")


def concat(parts: Iterable[Any]) -> Any:
    """A lone value stays what it is; several become text."""
    values, size = [], 0
    for part in parts:
        values.append(part)
        size += len(part) if isinstance(part, str) else 1
        if size > limits.RENDERED_CHARACTERS:
            refuse_size()
    return values[0] if len(values) == 1 else "".join("" if value in (None, OMIT) else str(value) for value in values)


@jinja2.pass_context
def finalize(_: Any, value: Any) -> Any:
    """Taking the context stops Jinja from turning a constant such as [1, 2] into text as it compiles."""
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()  # here, while the template's line is on the stack
    # Jinja's own lenient kind comes from an `if` with no `else`.
    return "" if isinstance(value, jinja2.Undefined) else value


def listing(function: Callable[..., Any]) -> Callable[..., Any]:
    """As in Ansible, `map` and its like give lists."""

    @functools.wraps(function)
    def wrapper(*arguments: Any, **options: Any) -> Any:
        result = function(*arguments, **options)
        return list(result) if isinstance(result, Iterator) else result

    return wrapper


class Environment(SandboxedEnvironment):
    code_generator_class = NativeCodeGenerator
    concat = staticmethod(concat)
    intercepted_binops = frozenset("*")

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        sizes = [len(side) if isinstance(side, str | list) else side for side in (left, right)]
        if isinstance(left, str | list) != isinstance(right, str | list) and sizes[0] * sizes[1] > limits.VALUES * 2:
            refuse_size()
        return super().call_binop(context, operator, left, right)


@functools.cache
def environment(**options: Any) -> Environment:
    made = Environment(undefined=Undefined, finalize=finalize, **{"trim_blocks": True} | options)
    made.filters = {name: listing(function) for name, function in made.filters.items()}
    for table, ours in ((made.filters, FILTERS), (made.tests, TESTS)):
        table.update(ours)
        table.update({f"ansible.builtin.{name}": function for name, function in ours.items()})
    return made


def keep_backslashes(source: str) -> str:
    """Ansible's rule for `{{ }}` in YAML: YAML has already had its turn at backslashes, so Jinja takes none."""
    if "\\" not in source:
        return source
    string = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""

    def double(match: re.Match[str]) -> str:
        return match[0] if match["raw"] else re.sub(r"""\\(?!['"])""", r"\\\\", match[0])

    raw = r"\{%-?\s*raw\s*-?%\}.*?endraw"
    return re.sub(rf"""(?P<raw>{raw})|\{{\{{(?:{string}|[^'"])*?\}}\}}""", double, source, flags=re.DOTALL)


def refuse_unknown_names(tree: nodes.Template, used: jinja2.Environment) -> None:
    from provisioner.language.lookups import lookup_named

    for kind, table in ((nodes.Filter, used.filters), (nodes.Test, used.tests)):
        for node in tree.find_all(kind):
            if node.name not in table:
                message = f"'{node.name}' is not a supported {kind.__name__.lower()}. {did_you_mean(node.name, table)}"
                raise jinja2.TemplateSyntaxError(message.strip(), node.lineno)
    for call in tree.find_all(nodes.Call):
        if getattr(call.node, "name", "") in LOOKUP_FUNCTIONS and call.args and isinstance(call.args[0], nodes.Const):
            lookup_named(call.args[0].value)


@functools.lru_cache(maxsize=256)
def code_of(used: jinja2.Environment, source: str) -> CodeType:
    tree = used.parse(source)
    refuse_unknown_names(tree, used)
    return used.compile(tree)


def compile_with(used: jinja2.Environment, source: str, loader: jinja2.BaseLoader | None = None) -> jinja2.Template:
    """Each host may find other files to include, but all share the code."""
    own = used.overlay(loader=loader) if loader else used
    return own.template_class.from_code(own, code_of(used, source), own.make_globals(None))


@functools.lru_cache(maxsize=8192)
def compile_value(source: str) -> jinja2.Template:
    return compile_with(environment(), keep_backslashes(source))


@functools.lru_cache(maxsize=8192)
def compile_expression(source: str) -> jinja2.Template:
    return compile_with(environment(), "{{ " + source + " }}")


def run(template: jinja2.Template, variables: Mapping[str, Any]) -> Any:
    # `shared` keeps Jinja from copying the variables, which would render them all.
    return concat(template.root_render_func(template.new_context(variables, shared=True)))  # type: ignore[arg-type]


def keep_last_newlines(source: str, result: Any, newline: str = "\n") -> Any:
    """Ansible's rule: text ends in at least as many newlines as its template."""
    if not isinstance(result, str):
        return result
    wanted, found = (text[len(text.rstrip("\r\n")) :].count(end) for text, end in ((source, "\n"), (result, newline)))
    return result + newline * (wanted - found)


@contextmanager
def template_errors(position: Position | None, names: Iterable[str] = ()) -> Iterator[None]:
    with at(position):
        try:
            yield
        except (ProvisionError, Undetermined):
            raise
        except jinja2.UndefinedError as error:
            name = re.match(r"'(\w+)' is undefined", str(error))
            fix = name and (did_you_mean(name[1], names) or f"Set it in the inventory, or with -e {name[1]}=VALUE.")
            raise UndefinedVariable(str(error), fix=fix or "") from None
        except jinja2.TemplateSyntaxError as error:
            raise InputError(f"bad template: {error.message}") from None
        except Exception as error:  # a filter can raise anything for a value that doesn't suit it
            raise InputError(f"the template failed: {error}") from None
