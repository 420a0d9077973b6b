"""The scripts that give an activated environment its toolkit, and give the user's own values back afterwards."""

import shlex
from collections.abc import Mapping, Sequence

from provisioner.probes.environment import Place

HEADING = "# Written by provision, which overwrites it. Put your own settings in another file.\n"


def hook_paths(place: Place) -> tuple[str, str]:
    """A venv has no hooks, and its activate script is not ours to edit, so the user sources ours after it."""
    if place.conda:
        return tuple(f"{place.prefix}/etc/conda/{kind}.d/provision.sh" for kind in ("activate", "deactivate"))  # type: ignore[return-value]
    return f"{place.notes}/activate.sh", f"{place.notes}/deactivate.sh"


def activate_script(
    place: Place, variables: Mapping[str, str], searched: Mapping[str, Sequence[str]], programs: Sequence[str]
) -> str:
    """`searched` has the folders that go in front of a variable's own."""
    values = {name: shlex.quote(value) for name, value in variables.items()}
    values |= {name: shlex.quote(":".join(first)) + f'"${{{name}:+:${name}}}"' for name, first in searched.items()}
    lines = [f'export _PROVISION_{name}="${{{name}+set:${name}}}" {name}={value}' for name, value in values.items()]
    if programs:
        own, added = shlex.quote(f"{place.prefix}/bin:"), shlex.quote(":".join(programs) + ":")
        # Just behind the environment's own programs: the toolkit may lie in a prefix that has another Python.
        behind = f'PATH="${{PATH%%{own}*}}"{own}{added}"${{PATH#*{own}}}"'
        lines.append(f'case "$PATH" in *{own}*) {behind} ;; *) PATH={added}"$PATH" ;; esac')
    return HEADING + "".join(f"{line}\n" for line in lines)


def deactivate_script(
    variables: Mapping[str, str], searched: Mapping[str, Sequence[str]], programs: Sequence[str]
) -> str:
    lines = []
    for name in [*variables, *searched]:
        saved = f"_PROVISION_{name}"
        restore = f'set:*) export {name}="${{{saved}#set:}}" ;; "") unset {name} ;;'
        lines += [f'case "${{{saved}-none}}" in {restore} esac', f"unset {saved}"]
    if programs:
        added = shlex.quote(":".join(programs) + ":")
        lines.append(f'case "$PATH" in *{added}*) PATH="${{PATH%%{added}*}}${{PATH#*{added}}}" ;; esac')
    return HEADING + "".join(f"{line}\n" for line in lines)
