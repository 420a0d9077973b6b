"""Downloads one file to a path, which it has only once it is whole. Suits Python 3.5."""

import os
import sys
from contextlib import suppress
from http.client import HTTPException

from provisioner.environments.on_host.urls import URL, download, split_login


def main(path: str, sha256: str) -> None:
    part = "{}.{}.part".format(path, os.getpid())
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        download(URL, part, sha256)
        os.rename(part, path)
    except (OSError, HTTPException) as error:
        with suppress(OSError):
            os.unlink(part)
        sys.exit("error: can't download {}: {}".format(split_login(URL)[0], error))


main(*sys.argv[1:])
