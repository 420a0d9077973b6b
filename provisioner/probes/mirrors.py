"""Where the host's own conda would go. Where its settings say more than a URL, only conda can tell."""

import re
from collections.abc import Sequence

from provisioner.remote.account import Account
from provisioner.remote.probe import Probe, each, tolerate
from provisioner.remote.reads import ReadText

CONDA_SITE = "https://conda.anaconda.org"


def settings_in(account: Account, prefix: str, paths: Sequence[str]) -> Probe[str]:
    """The variables come first, as they do for the tools."""
    texts = yield from each(tolerate(ReadText(path.replace("~", account.home, 1))) for path in paths)
    variables = [
        f"{name[len(prefix) :]}={value}" for name, value in account.environment.items() if name.startswith(prefix)
    ]
    return "\n".join([*variables, *filter(None, texts)])


def conda_settings(account: Account, root: str) -> Probe[str]:
    paths = (f"{root}/.condarc", "~/.condarc", "~/.conda/.condarc", "~/.config/conda/.condarc", "/etc/conda/.condarc")
    return settings_in(account, "CONDA_", paths)


def channel_urls(account: Account, root: str, channels: Sequence[str]) -> Probe[list[str]]:
    settings = yield from conda_settings(account, root)
    if re.search(
        r"^(channel_alias|custom_|mirrored_|proxy_servers|offline|client_ssl|ssl_verify\W+(?i:f|no))",
        settings,
        re.M | re.I,
    ):
        return []
    return [
        name if "://" in name else f"{CONDA_SITE}/{name}" for name in channels if not name.startswith(("/", "defaults"))
    ]
