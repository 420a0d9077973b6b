"""Compiled packages of our own, published as sdists and wheels on an index on loopback."""

import io
import os
import struct
import subprocess
import sysconfig
import tarfile
import textwrap
import zipfile

from provisioner.builder.on_host.seal_wheel import record_line
from support.lab import TOOLS, write
from support.stand_ins import MODULE

USES_TORCH = "from torch.utils import cpp_extension"
PYTHON_VERSION = subprocess.getoutput(f"{TOOLS}/python -c 'import sys; print(\"%d%d\" % sys.version_info[:2])'")
PLATFORM = sysconfig.get_platform().replace("-", "_")


def make_sdist(index, name, files, version="1.0", requires=()):
    """Its metadata is dynamic, as that of every package with a setup.py is, so an installer would run that."""
    needs = "".join(f"Requires-Dist: {requirement}\n" for requirement in requires)
    metadata = f"Metadata-Version: 2.4\nName: {name}\nVersion: {version}\n{needs}Dynamic: requires-dist\n"
    path = index / name / f"{name}-{version}.tar.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        for member, text in (files | {"PKG-INFO": metadata}).items():
            content = textwrap.dedent(text).replace('version="1.0"', f'version="{version}"').encode()
            entry = tarfile.TarInfo(f"{name}-{version}/{member}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return path


def torch_project(shop, name="ops", before="", **parts):
    return shop.files(name, before=f"{USES_TORCH}; {before}", **parts) | {"kernel.cpp": ""}


def publish(shop, name="ops", version="1.0", requires=(), **parts):
    return make_sdist(shop.index, name, torch_project(shop, name, requires=requires, **parts), version, requires)


def fat_binary(*numbers):
    """As nvcc embeds machine code for these architectures, with none in it."""
    entries = b"".join(struct.pack("<HHIQ12xI32x", 2, 0x101, 64, 0, number) for number in numbers)
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(entries)) + entries


def compile_library(folder, name, source, *flags):
    path = folder / name
    include = next((TOOLS.parent / "include").glob("python3*"))
    argv = [TOOLS / "gcc", "-shared", "-fPIC", f"-I{include}", write(folder / "source.c", source), "-o", path, *flags]
    subprocess.run(argv, check=True, env=os.environ | {"LIBRARY_PATH": str(folder)})
    return path


def make_binary_wheel(folder, label, name="ops", init="", source="", flags=(), gpus=(), requires=(), has_module=True):
    """A wheel of version 1.0+`label`, whose module's docstring is that label."""
    version, tag = f"1.0+{label}", f"cp{PYTHON_VERSION}-cp{PYTHON_VERSION}-{PLATFORM}"
    code = ",".join(map(str, fat_binary(*gpus)))
    source += f"\nconst unsigned char code[] = {{{code}}};" if gpus else ""
    module = f'#define NAME _C\n#define ARCHITECTURES "{label}"\n{textwrap.dedent(MODULE)}{source}'
    needs = "".join(f"Requires-Dist: {requirement}\n" for requirement in requires)
    info = f"{name}-{version}.dist-info"
    contents = {
        f"{name}/__init__.py": init,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n",
    }
    if has_module:
        contents[f"{name}/_C.so"] = compile_library(folder, "module.so", module, *flags).read_bytes()
    path = folder / f"{name}-{version}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for member, content in contents.items():
            wheel.writestr(member, content)
        lines = [record_line(member, wheel.read(member)) for member in contents]
        wheel.writestr(f"{info}/RECORD", b"".join(lines) + f"{info}/RECORD,,\n".encode())
    return path
