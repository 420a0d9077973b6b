"""Rendering a template file, with errors that name its own line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2

from provisioner.errors import InputError
from provisioner.language import jinja
from provisioner.language.project import find
from provisioner.language.references import references_in
from provisioner.language.renderer import Renderer

HEADER_OPTIONS = ("trim_blocks", "lstrip_blocks")


def split_header(source: str) -> tuple[str, dict[str, bool]]:
    """A template's source without a first line such as `#jinja2: trim_blocks: False`, and that line's options."""
    if not source.startswith("#jinja2:"):
        return source, {}
    header, _, rest = source.removeprefix("#jinja2:").partition("\n")
    pairs = [[word.strip(" '\"") for word in pair.partition(":")[::2]] for pair in header.split(",")]
    for name, _ in pairs:
        if name not in HEADER_OPTIONS:
            raise InputError(f"'{name}' is not supported in a #jinja2 line; {' and '.join(HEADER_OPTIONS)} are")
    return rest, {name: value.lower() == "true" for name, value in pairs}


def failing_line(error: BaseException | None) -> int:
    """The line of the outermost template that was running."""
    if isinstance(error, jinja2.TemplateSyntaxError):
        return error.lineno
    for frame, line in traceback.walk_tb(error.__traceback__ if error else None):
        if template := frame.f_globals.get("__jinja_template__"):
            return int(template.get_corresponding_lineno(line))
    return 1


@dataclass
class Compiled:
    template: jinja2.Template
    source: str
    files: list[Path]  # its own, and those that it has included so far


@contextmanager
def compiled(path: Path, scope: Renderer, **options: Any) -> Iterator[Compiled]:
    """Compile a template file. An error, in compiling or inside the `with`, gets its line in the file."""
    text, lines = scope.project.read_text(path)
    files = [path]

    def noted(source: str) -> str:
        # Rendering alone would miss the variables in a loop with no items, or in a macro that is not called.
        scope.project.variables_read.update(references_in(source, used).variables)
        return source

    def included(name: str) -> str:
        files.append(find(name, [path.parent, *scope.folders], "templates"))
        return noted(scope.project.read_text(files[-1])[0])

    header: dict[str, bool] = {}
    try:
        with jinja.template_errors(None, scope):
            source, header = split_header(text)
            used = jinja.environment(**options | header)
            yield Compiled(jinja.compile_with(used, noted(source), jinja2.FunctionLoader(included)), source, files)
    except InputError as error:
        header_lines = 1 if header else 0
        error.position = error.position or lines.at(failing_line(error.__context__) - 1 + header_lines)
        raise


def render_file(path: Path, scope: Renderer, **options: Any) -> str:
    with compiled(path, scope, **options) as file:
        text = jinja.concat([scope.run(file.template), ""])
        text = str(jinja.keep_last_newlines(file.source, text, file.template.environment.newline_sequence))
    if scope.project.vaults.intersection(file.files):
        scope.project.secrets.add(text)
    return text
