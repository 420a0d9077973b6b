"""One of conda's match specs."""

import re

from provisioner.env_files.contents import CondaPackage
from provisioner.errors import InputError, Position

PLAIN = re.compile(r"([a-z_][\w.-]*)(?:=(\d+(?:\.\d+)*)(?:=(\w[\w.]*))?)?", re.ASCII)
PACKAGE_URL = re.compile(r"\w+://\S+/([^/]+)-([^-/]+)-([^-/]+)\.(?:conda|tar\.bz2)(?:#\w+)?")
FIX = "Write one on each line, like `numpy`, `numpy=1.26` or `numpy>=1.24,<2`. What is for pip goes under `- pip:`."


def parse_conda_spec(text: str, position: Position) -> CondaPackage:
    # The usual forms are read here, since rattler takes long to import.
    if plain := PLAIN.fullmatch(text):
        name, version, build = plain.groups("")
        if version:
            version = f"=={version}" if build else f"{version}.*"
        return CondaPackage(text, position, name.lower(), version, build)
    if url := PACKAGE_URL.fullmatch(text):
        return CondaPackage(text, position, url[1], f"=={url[2]}", url[3])

    from rattler import MatchSpec
    from rattler.exceptions import InvalidMatchSpecError

    invalid = InputError("this is not a conda package specification", fix=FIX)
    try:
        spec = MatchSpec(text)
    except InvalidMatchSpecError:
        raise invalid from None
    name, version, build = spec.name.normalized or "", str(spec.version or ""), str(spec.build or "")
    # rattler takes any second and third word for a version and a build, as in `numpy pandas`.
    if not re.match(r"\w", name) or re.match(r"==[a-uw-zA-Z]", version) or re.search(r"^-|[\s<>=]", build):
        raise invalid
    return CondaPackage(text, position, name, "" if version == "*" else version, build)
