"""Where the host's own conda and pip would go. Where their settings say more than a URL, only they can tell."""

import re
from collections.abc import Sequence

from provisioner.remote.account import Account
from provisioner.remote.probe import Probe, each, tolerate
from provisioner.remote.reads import ReadText

CONDA_SITE, PIP_SITE = "https://conda.anaconda.org", "https://pypi.org/simple"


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


def index_urls(account: Account, prefix: str) -> Probe[list[str]]:
    paths = (
        f"{prefix}/pip.conf",
        "~/.config/pip/pip.conf",
        "~/.pip/pip.conf",
        "/etc/xdg/pip/pip.conf",
        "/etc/pip.conf",
    )
    settings = yield from settings_in(account, "PIP_", paths)
    if re.search(
        r"^(proxy|no.index|find.links|extra.index|trusted.host|client.cert|config.file)", settings, re.M | re.I
    ):
        return []
    return re.findall(r"^index.url\s*[=:]\s*(\S+)", settings, re.M | re.I)[:1] or [PIP_SITE]
