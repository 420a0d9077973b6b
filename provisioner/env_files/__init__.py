"""Readers for the files in which a lab lists an environment. They reach no host or network, and run no package."""

import re
from pathlib import Path

from provisioner.env_files.model import EnvFile
from provisioner.errors import InputError

EXPORTS = {
    r"Pipfile(\.lock)?": ("Pipenv's own file", "pipenv requirements > requirements.txt"),
    r"poetry\.lock": ("Poetry's own file", "poetry export -o requirements.txt"),
    r"pdm\.lock": ("PDM's own file", "pdm export -o requirements.txt"),
    r"pixi\.(toml|lock)": ("pixi's own file", "pixi workspace export conda-environment environment.yml"),
    r"setup\.(py|cfg)": ("a package's build script", "echo '-e .' > requirements.txt"),
}


def read_env_file(path: Path) -> EnvFile:
    """Read a file in the format that its name says. Raises an InputError that has all of the file's faults."""
    # Most runs have no such file, and should not wait for these imports.
    from provisioner.env_files.contents import Contents
    from provisioner.env_files.pins import env_file_of
    from provisioner.env_files.text_file import TextFile

    refuse_other_formats(path)
    file = TextFile.read(path, path.name)
    if not file.text.strip():
        raise InputError(f"{path} is empty", fix="If a command wrote it, that command may have failed.")
    contents = Contents(path.absolute().parent)
    suffix = path.suffix.lower()
    if suffix in (".yml", ".yaml"):
        from provisioner.env_files.environment_yml import read_environment_yml

        read_environment_yml(file, contents)
    elif path.name.lower().startswith("pylock.") and suffix == ".toml":
        from provisioner.env_files.pylock import read_pylock

        read_pylock(file, contents)
    elif suffix == ".toml":
        from provisioner.env_files.pyproject import read_pyproject

        read_pyproject(file, contents)
    else:
        from provisioner.env_files.conda_export import is_conda_export, read_conda_export
        from provisioner.env_files.requirements_txt import read_requirements

        if is_conda_export(file):
            read_conda_export(file, contents)
        else:
            read_requirements(file, contents)
    return env_file_of(path, contents)


def refuse_other_formats(path: Path) -> None:
    if path.name == "uv.lock":
        raise InputError(f"{path} is read together with its project", fix="Name the pyproject.toml beside it.")
    for pattern, (kind, command) in EXPORTS.items():
        if re.fullmatch(pattern, path.name):
            fix = f"Run `{command}` in its folder, and name the file that this writes."
            raise InputError(f"{path} is {kind}, which is not read as an environment file", fix=fix)
