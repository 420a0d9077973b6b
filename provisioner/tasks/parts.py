"""What tasks provide and need. In check mode, a task is "unknown" while an earlier one has yet to provide its need."""

from enum import Enum


class Part(str, Enum):
    """A part of a host's setup."""

    DRIVER = "the running driver"
    CONDA = "conda itself"
    PYTHON = "an environment with its Python"
    TORCH = "an installed torch"
    PACKAGES = "other packages"
    TOOLCHAIN = "a toolkit and a compiler"
    LIBRARIES = "libraries for a build"
