"""The credentials that a URL may hold: a login, a token in its query, or a conda channel's token."""

import re
from urllib.parse import unquote

# In each pattern the group `secret` is the credential. Hosts use them too, for the logs of jobs, on Python 3.5.
# A login ends at the last @ before the path, since its user may be an e-mail address. A password may hold a slash
# unless only digits come before that, for then it is a port. `git@` is no secret.
LOGIN_WITH_SLASH = r"""[^/\s:\["]+:(?!\d+[/,"')\]])[^\s@/"]*/[^\s@"]{0,200}@"""
LOGIN = rf"://(?!git@[^/\s@]*(?:[/\s]|$))(?P<secret>(?:{LOGIN_WITH_SLASH})?(?:[^/\s]*@)?)(?<=@)"
TOKEN_WORDS = "token|secret|passw(?:or)?d|signature|credential|api[_-]?key|access[_-]?key"
TOKEN_NAME = rf"[\w.-]{{0,40}}(?:{TOKEN_WORDS})[\w.-]{{0,40}}|key|sig|auth|pwd|jwt"
QUERY_TOKEN = rf"""(?i)[?&](?:{TOKEN_NAME})=(?P<secret>[^\s&#"'<>]+)"""
# A forum's `/t/a-topic/123` is none.
CONDA_TOKEN = r"://(?:[^\s/]+/){1,8}?t/(?P<secret>[\w-]+)(?=/(?!\d+(?:[/\s]|$)))"
PATTERNS = (LOGIN, QUERY_TOKEN, CONDA_TOKEN)
# A user with no password is a name, unless it is as long as a token.
SHORTEST_TOKEN = 16


def split_login(url: str) -> tuple[str, str | None]:
    """Split an HTTP URL into the URL without its `user:password`, and that login.

    Any other URL is left whole, since its user says who logs in.
    """
    match = re.match(rf"(?:\w+\+)?https?{LOGIN}", url)
    if not match:
        return url, None
    return url[: match.start("secret")] + url[match.end("secret") :], match["secret"].removesuffix("@")


def without_credentials(url: str) -> str:
    """The URL as it may be stored: without its login, and without the tokens in its query."""
    address, mark, query = split_login(url)[0].partition("?")
    if "://" not in address or not re.search(QUERY_TOKEN, mark + query):
        return address + mark + query
    query, mark, fragment = query.partition("#")
    kept = "&".join(pair for pair in query.split("&") if not re.match(QUERY_TOKEN, f"?{pair}"))
    return (f"{address}?{kept}" if kept else address) + mark + fragment


def channel_without_credentials(url: str) -> str:
    """A conda URL without its credentials, `/t/TOKEN` included. In another URL that may be part of the path."""
    url = re.sub(r"/t/(<TOKEN>|\*+)/", "/", without_credentials(url))  # as conda and micromamba show a token
    match = re.search(CONDA_TOKEN, f"{url}/")
    return url[: match.start("secret") - len("/t/")] + url[match.end("secret") :] if match else url


def credentials_in(text: str) -> list[str]:
    """The passwords and tokens of the URLs in a text, as written and decoded."""
    found = [match["secret"] for match in re.finditer(QUERY_TOKEN, text)]
    found += [match["secret"] for match in re.finditer(CONDA_TOKEN, text) if len(match["secret"]) >= SHORTEST_TOKEN]
    for match in re.finditer(LOGIN, text):
        user, _, password = match["secret"].removesuffix("@").partition(":")
        # A program that takes a password's slash for the start of the path complains of the parts.
        found += [password, *password.split("/")]
        if len(user) >= SHORTEST_TOKEN and "@" not in unquote(user):
            found.append(user)
    return [*found, *map(unquote, found)]


def mask(text: str, hidden: str) -> str:
    """The text with `hidden` in the place of each credential."""

    def masked(match: re.Match[str]) -> str:
        before = match.string[match.start() : match.start("secret")]
        return f"{before}{hidden}@" if match["secret"].endswith("@") else f"{before}{hidden}"

    if "://" in text or "=" in text:
        for pattern in PATTERNS:
            text = re.sub(pattern, masked, text)
    return text
