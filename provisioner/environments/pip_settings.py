"""A host's pip.conf and PIP_ variables, which uv does not read, as settings for uv."""

import configparser
from collections.abc import Mapping
from dataclasses import field, replace
from urllib.parse import urlsplit

from provisioner.environments.requirements import location_of
from provisioner.errors import TaskError
from provisioner.frozen import frozen
from provisioner.language.urls import without_credentials
from provisioner.remote.account import Account
from provisioner.remote.network import Network, Reach
from provisioner.remote.probe import Probe, each, tolerate
from provisioner.remote.reads import ReadText, Stat
from provisioner.stack.wanted import Indexes

PIP_SITE = "https://pypi.org/simple"
REACH_SECONDS = 8
OTHER_NAMES = {"default-timeout": "timeout", "pypi-url": "index-url"}
# With any of these, only pip itself does what the host's owner has asked for.
ONLY_FOR_PIP = frozenset(
    (
        *("user", "target", "prefix", "root", "requirement", "editable", "no-deps", "no-dependencies", "upgrade"),
        *("force-reinstall", "ignore-installed", "ignore-requires-python", "require-hashes", "no-build-isolation"),
        *("config-settings", "build-constraint", "keyring-provider", "prefer-binary", "use-deprecated"),
        *("uploaded-prior-to", "platform", "python"),
    )
)
# Of uv's own variables, only those that say where and how it keeps its files still count.
KEPT_UV_VARIABLES = ("UV_CACHE_DIR", "UV_LINK_MODE", "UV_CONCURRENT_DOWNLOADS", "UV_CONCURRENT_BUILDS")


def is_on(value: str) -> bool:
    return value.lower() not in ("", "0", "false", "no", "off", "n", "f")


def is_set(name: str, value: str) -> bool:
    # pip reads `no-build-isolation = false` as no isolation.
    return is_on(value) or name == "no-build-isolation"


def config_files(account: Account, prefix: str) -> list[str]:
    """The files that pip reads, the weakest first."""
    variables, home = account.environment, account.home
    if (named := variables.get("PIP_CONFIG_FILE")) == "/dev/null":
        return []
    folders = (variables.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")
    system = [*(f"{folder}/pip/pip.conf" for folder in folders), "/etc/pip.conf"]
    own = [f"{home}/.pip/pip.conf", f"{variables.get('XDG_CONFIG_HOME') or f'{home}/.config'}/pip/pip.conf"]
    if account.system == "Darwin":
        own.append(f"{home}/Library/Application Support/pip/pip.conf")
    return [*system, f"{prefix}/pip.conf", named] if named else [*system, *own, f"{prefix}/pip.conf"]


def parse_settings(files: Mapping[str, str], variables: Mapping[str, str]) -> dict[str, str]:
    """Each setting of `pip install` that has a value. Its own section outweighs [global], and a variable both."""
    parser = configparser.RawConfigParser(strict=False)
    parser.optionxform = lambda name: name.lower().replace("_", "-").removeprefix("--")  # type: ignore[method-assign, assignment]
    for path, text in files.items():
        try:
            parser.read_string(text, path)
        except configparser.Error as error:
            raise TaskError(f"pip's settings can't be read: {error}") from None
    pairs = [pair for section in ("global", "install") if section in parser for pair in parser.items(section)]
    pairs += [(parser.optionxform(name[4:]), value) for name, value in variables.items() if name.startswith("PIP_")]
    return {OTHER_NAMES.get(name, name): value for name, value in pairs if value}


@frozen
class PipSettings:
    values: Mapping[str, str] = field(default_factory=dict)
    indexes: Indexes = field(default_factory=Indexes)
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, values: Mapping[str, str], more: Indexes) -> "PipSettings":
        """`more` are a file's own, which add to the host's as pip's options would."""

        def listed(name: str) -> tuple[str, ...]:
            return tuple(values.get(name, "").split())

        def packages(name: str) -> tuple[str, ...]:
            return tuple(values.get(name, "").replace(",", " ").split())

        indexes = Indexes(
            index_url=more.index_url or values.get("index-url"),
            extra_index_urls=(*listed("extra-index-url"), *more.extra_index_urls),
            find_links=(*listed("find-links"), *more.find_links),
            no_index=more.no_index or is_on(values.get("no-index", "")),
            trusted_hosts=(*listed("trusted-host"), *more.trusted_hosts),
            pre=more.pre or is_on(values.get("pre", "")),
            no_binary=(*packages("no-binary"), *more.no_binary),
            only_binary=(*packages("only-binary"), *more.only_binary),
        )
        return cls(values, indexes)

    @property
    def only_for_pip(self) -> list[str]:
        return sorted(name for name, value in self.values.items() if name in ONLY_FOR_PIP and is_set(name, value))

    @property
    def constraint_files(self) -> list[str]:
        return self.values.get("constraint", "").split()

    @property
    def is_local(self) -> bool:
        """Whether it names files on the host, which another host may not have."""
        indexes = self.indexes
        places = [indexes.index_url or PIP_SITE, *indexes.extra_index_urls, *indexes.find_links, *self.constraint_files]
        return not all(place.startswith("http") for place in places)

    @property
    def sole_index(self) -> str | None:
        """The index, if it is the only source of packages, and a plain request can show whether it is reached."""
        indexes = self.indexes
        has_more = indexes.no_index or indexes.extra_index_urls or indexes.find_links or indexes.trusted_hosts
        return (
            None if has_more or self.values.keys() & {"proxy", "cert", "client-cert"} else indexes.index_url or PIP_SITE
        )

    def only_from(self, index_url: str) -> "PipSettings":
        """For torch's own index. Folders of wheels still count, as they do for pip."""
        return replace(self, indexes=replace(self.indexes, index_url=index_url, extra_index_urls=()))

    def network(self, given: Network) -> Network:
        """The playbook's `proxy` and `ca_bundle` outweigh pip's own."""
        values = self.values
        return replace(given, proxy=given.proxy or values.get("proxy"), ca_bundle=given.ca_bundle or values.get("cert"))

    def uv_options(self) -> list[str]:
        """The caller keeps the host's uv.toml out, with --no-config or with a file of its own."""
        indexes = self.indexes
        # pip takes the best version from all indexes, where uv would stop at the first that has the name.
        options = ["--no-python-downloads", "--index-strategy=unsafe-best-match"]
        options += [f"--allow-insecure-host={name}" for name in indexes.trusted_hosts]
        options += [f"--no-binary={name}" for name in indexes.no_binary]
        options += [f"--only-binary={name}" for name in indexes.only_binary]
        if indexes.no_index:
            options.append("--no-index")
        if indexes.pre:
            options.append("--prerelease=allow")
        return options

    def uv_environment(self, account: Account, given: Network) -> dict[str, str | None]:
        """The URLs go in variables, since they may hold passwords, and every account can read a command line."""
        network, indexes = self.network(given), self.indexes
        stray = [name for name in account.environment if name.startswith("UV_") and name not in KEPT_UV_VARIABLES]
        variables = {
            "UV_DEFAULT_INDEX": None if indexes.no_index else indexes.index_url,
            "UV_INDEX": None if indexes.no_index else " ".join(indexes.extra_index_urls),
            "UV_FIND_LINKS": ",".join(indexes.find_links),
            "UV_HTTP_TIMEOUT": self.values.get("timeout", "").partition(".")[0],
            "UV_HTTP_RETRIES": self.values.get("retries"),
            "UV_NO_WRAP": "1",
            "UV_SYSTEM_CERTS": "1",
            # pip takes such a wheel, and PyPI has some.
            "UV_SKIP_WHEEL_FILENAME_CHECK": "1",
            "SSL_CERT_FILE": network.ca_bundle or network.system_bundle,
            "SSL_CLIENT_CERT": self.values.get("client-cert"),
        }
        return {**dict.fromkeys(stray), **network.environment, **{k: v for k, v in variables.items() if v}}

    def pip_environment(self) -> dict[str, str]:
        """For where pip runs in uv's place, and must know a file's own indexes too."""
        indexes = self.indexes
        variables = {
            "PIP_INDEX_URL": indexes.index_url,
            "PIP_EXTRA_INDEX_URL": " ".join(indexes.extra_index_urls),
            "PIP_FIND_LINKS": " ".join(indexes.find_links),
            "PIP_TRUSTED_HOST": " ".join(indexes.trusted_hosts),
            "PIP_NO_BINARY": ",".join(indexes.no_binary),
            "PIP_ONLY_BINARY": ",".join(indexes.only_binary),
            "PIP_NO_INDEX": "1" if indexes.no_index else None,
            "PIP_PRE": "1" if indexes.pre else None,
        }
        return {name: value for name, value in variables.items() if value}


def read_pip_values(account: Account, prefix: str) -> Probe[dict[str, str]]:
    paths = config_files(account, prefix)
    texts = yield from each(tolerate(ReadText(path)) for path in paths)
    return parse_settings({path: text for path, text in zip(paths, texts, strict=True) if text}, account.environment)


def fault_of(place: str, account: Account, network: Network) -> Probe[str | None]:
    """Why a further index or a folder of wheels can't be used. Empty for a folder that is simply not there."""
    if urlsplit(place).scheme in ("http", "https"):
        return (yield from Reach(place, network, REACH_SECONDS))
    path = yield from account.expand(location_of(place) if place.startswith("file:") else place)
    return None if (yield from tolerate(Stat(path))) else ""


def without_dead_ends(settings: PipSettings, account: Account, network: Network) -> Probe[PipSettings]:
    """pip goes on without a further index or a folder of wheels that it can't reach, where uv would stop."""
    indexes, network = settings.indexes, settings.network(network)
    # Such a server would refuse the bare request that tries it.
    can_try = not (indexes.trusted_hosts or "client-cert" in settings.values)
    places = [place for place in (*indexes.extra_index_urls, *indexes.find_links) if can_try or "://" not in place]
    faults = dict(zip(places, (yield from each(fault_of(place, account, network) for place in places)), strict=True))
    extra = tuple(url for url in indexes.extra_index_urls if faults.get(url) is None)
    links = yield from each(account.expand(link) for link in indexes.find_links if faults.get(link) is None)
    warnings = [f"{without_credentials(url)} was left out: {fault}" for url, fault in faults.items() if fault]
    return PipSettings(settings.values, replace(indexes, extra_index_urls=extra, find_links=tuple(links)), (*warnings,))
