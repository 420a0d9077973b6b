"""Real uv against indexes on loopback, which hold stand-ins. The environment is a venv that has no pip."""

import pytest
from support.stand_ins import Venv, make_wheel, torch_files

NMS = "import torch, types; torch.tensor = lambda *_: None; ops = types.SimpleNamespace(nms=torch.tensor)"
VISION = {"torchvision/__init__.py": NMS}


class Site:
    def __init__(self, lab, web):
        self.lab, (self.folder, self.url, self.asked) = lab, web
        self.index = self.folder / "pypi"
        lab.variables |= {"env_python": "~/venv/bin/python"}
        for version, cuda in [("2.5.1", "12.4"), ("2.14.1", "13.0")]:
            make_wheel(self.index, "torch", version, torch_files(version, cuda))
        make_wheel(self.index, "torchvision", "0.20.1", VISION, ["torch==2.5.1"])
        make_wheel(self.folder / "whl/cu118", "torch", "2.5.1+cu118", torch_files("2.5.1+cu118", "11.8"))
        make_wheel(self.folder / "whl/cu118", "torchvision", "0.20.1+cu118", VISION, ["torch==2.5.1"])
        make_wheel(self.index, "numpy", "2.0")
        for version in ("1.0", "2.0"):
            make_wheel(self.index, "base", version)
        make_wheel(self.index, "tool", "1.0", requires=["base"])
        make_wheel(self.index, "modern", "1.0", requires=["base>=2"])

    def host(self, name="one", venv=True, **login):
        settings = {"PIP_INDEX_URL": f"{self.url}/pypi", "PIP_CONFIG_FILE": "/dev/null"} | login
        host = self.lab.host(name, {name: value for name, value in settings.items() if value})
        if venv:
            (Venv(host.home / "venv").site / "tools.pth").unlink()
        return host

    def run(self, *flags, **variables):
        return self.lab.run("environment", *flags, **variables)

    def packages(self, host=None):
        (folder,) = (host or self.lab.hosts[0]).home.glob("venv/lib/*/site-packages")
        return folder

    def installed(self, host=None):
        return sorted(path.name.removesuffix(".dist-info") for path in self.packages(host).glob("*.dist-info"))


@pytest.fixture
def site(lab, web):
    return Site(lab, web)
