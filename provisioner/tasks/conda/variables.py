"""The variables that both conda's tasks and the GPU's read, each declared once. A task takes one with `arg(**NAME)`."""

from collections.abc import Mapping
from typing import Any

from provisioner.environments.conda import check_specs
from provisioner.language.scope import Scope
from provisioner.tasks.arguments import declare
from provisioner.tasks.conda.channels import check_terms


def check_packages(specs: list[str], values: Mapping[str, Any], scope: Scope) -> None:
    check_specs(specs)
    check_terms([spec for spec in specs if "::" in spec], values, scope)


CONDA_SOURCE = declare(
    "conda_source",
    "Where conda comes from. `channel` needs only the conda channel, and no installer site.",
    "miniconda",
)
CONDA_INSTALLER = declare("conda_installer", "Another installer: a URL, or a file on the controller.", None)
CONDA_PACKAGES = declare("conda_packages", "conda packages that the environment must hold.", [], check_packages)
TORCH_SOURCE = declare("torch_source", "Where torch comes from.", "pip")
TORCH_INDEX_URL = declare(
    "torch_index_url", "The index for torch and torchvision alone. `{variant}` in it stands for `cu124` or `cpu`.", None
)
TORCHVISION = declare("torchvision", "`auto` installs it with torch. `true` replaces one for another torch.", "auto")
JUPYTER_KERNEL = declare("jupyter_kernel", "Install ipykernel, and give Jupyter a kernel for the environment.", False)
