import textwrap

import pytest

from provisioner.env_files import read_env_file
from provisioner.errors import InputError

SAVED_AS = {
    "plain": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "trailing blanks": lambda text: text.replace("\n", "  \n").encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
}


class Folder:
    """A project's folder, whose files are all saved in one way."""

    def __init__(self, path, encode=str.encode):
        self.path, self.encode = path, encode

    def write(self, name, text=""):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.encode(textwrap.dedent(text).lstrip("\n")))
        return path

    def read(self, name, text):
        return read_env_file(self.write(name, text))

    def refusal(self, name, text):
        with pytest.raises(InputError) as caught:
            self.read(name, text)
        return str(caught.value)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture(params=SAVED_AS)
def saved_any_way(request, tmp_path):
    return Folder(tmp_path, SAVED_AS[request.param])
