"""Small extensions, and a host with a stand-in torch to build them on."""

import json

from support.lab import write
from support.stand_ins import MODULE, Venv, make_wheel, torch_files

# The module's docstring says what it was built with, and each build leaves its name in a file.
SETUP = """
    import os, torch
    from setuptools import Extension, setup
    open({builds!r}, "a").write("{name} ")
    {before}
    said = "torch %s mode %s" % (torch.__version__, os.environ.get("MODE"))
    macros = [("NAME", "_C"), ("ARCHITECTURES", '"%s"' % said)]
    module = Extension("{name}._C", ["module.c"], define_macros=macros)
    setup(name="{name}", version="1.0", packages=["{name}"], ext_modules=[module], install_requires={requires!r})
"""


class Workshop:
    """Each host starts with torch 2.5.1 for the CPU, and the index on loopback has 2.6.0."""

    def __init__(self, lab, web):
        self.lab, self.index, self.envs = lab, web[0] / "pypi", {}
        self.pip = {"PIP_INDEX_URL": f"{web[1]}/pypi", "PIP_CONFIG_FILE": "/dev/null", "PIP_NO_CACHE_DIR": "1"}
        make_wheel(self.index, "torch", "2.6.0+cpu", torch_files("2.6.0", None))
        make_wheel(self.index, "numpy", "2.0")
        lab.variables |= {"env_python": "~/venv/bin/python", "torchvision": False, "ccache": False}
        lab.variables |= {"extension_repo": lab.folder / "ops", "torch_index_url": self.pip["PIP_INDEX_URL"]}

    def host(self, name="one", **login):
        host = self.lab.host(name, self.pip | login)
        self.envs[name] = Venv(host.home / "venv").with_torch("2.5.1", None)
        return host

    @property
    def env(self):
        return next(iter(self.envs.values()))

    def files(self, name="ops", init="", before="", requires=()):
        builds = str(self.lab.folder / "builds")
        setup = SETUP.format(builds=builds, name=name, before=before, requires=list(requires))
        return {"setup.py": setup, "module.c": MODULE, f"{name}/__init__.py": init}

    def project(self, name="ops", **parts):
        for path, text in self.files(name, **parts).items():
            write(self.lab.folder / name / path, text)
        return self.lab.folder / name

    def build(self, *flags, environment=None, **variables):
        return self.lab.tasks(f"- {{extension: , environment: {json.dumps(environment or {})}}}", *flags, **variables)

    def built_with(self, name="ops", host=None):
        return (self.envs[host] if host else self.env).evaluate(f"import {name}._C as c; print(c.__doc__)")

    @property
    def builds(self):
        return (self.lab.folder / "builds").read_text().split()
