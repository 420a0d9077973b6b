"""The URLs of one package's wheels in a simple index, on a page of links, or in a folder. Suits Python 3.5."""

import json
import os
import sys
from html.parser import HTMLParser
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib import error, parse

from provisioner.environments.on_host.urls import URL, open_url


class Links(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found = []  # type: list[str]

    def handle_starttag(self, tag: str, attributes: Any) -> None:
        values = dict(attributes)
        if tag == "a" and values.get("href") and "data-yanked" not in values:
            self.found.append(values["href"])


def links_on(url: str) -> "list[str]":
    with open_url(url) as response:
        links = Links()
        links.feed(response.read().decode("utf-8", "replace"))
        return [parse.urljoin(response.geturl(), link) for link in links.found]


def links_for(name: str) -> "list[str]":
    if not URL.startswith("http"):
        folder = Path(os.path.expanduser(parse.unquote(parse.urlsplit(URL).path) if URL.startswith("file:") else URL))
        folder = Path.home() / folder
        return [path.as_uri() for path in [*folder.iterdir(), *(folder / name).glob("*")]]
    if not parse.urlsplit(URL).path.endswith(".html"):
        try:
            return links_on("{}/{}/".format(URL.rstrip("/"), name))
        except error.HTTPError as refusal:
            if refusal.code not in (403, 404):  # a bucket says 403 of what it lacks
                raise
    return links_on(URL)


def main() -> None:
    try:
        links = links_for(json.loads(sys.argv[1]))
        answer = {"urls": [url for url in links if parse.urlsplit(url).path.endswith(".whl")], "error": None}  # type: dict[str, Any]
    except (OSError, ValueError, HTTPException) as fault:
        answer = {"urls": [], "error": str(fault)}
    print("\n" + sys.argv[2] + json.dumps(answer))


main()
