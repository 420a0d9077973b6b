# What the cases' scripts share. Each runs in the host's home.

# put FILE LINE...
put() { mkdir -p "$(dirname "$1")" && printf '%s\n' "${@:2}" > "$1"; }

# venv PYTHON: an activated environment that has, and does not change, that Python's packages.
venv() {
  "$1" -m venv --system-site-packages --without-pip env && activate env
  site_of "$1" > "$(site)/base.pth" # it may be a venv itself
  put env/bin/pip '#!/bin/sh' "exec $HOME/env/bin/python -m pip \"\$@\"" && chmod +x env/bin/pip
}

# own_venv PYTHON REQUIREMENT...: one with nothing but pip and these.
own_venv() { uv -q venv --no-config --python "$1" env && activate env && add pip "${@:2}"; }

activate() { export PATH="$(realpath "$1")/bin:$PATH"; }
add() { uv -q pip install --no-config --python env "$@"; }
site() { python -c 'import sysconfig; print(sysconfig.get_path("purelib"))'; }
site_of() { "$1" -c 'import sysconfig; print(sysconfig.get_path("purelib"))'; }

# toolchain KIT GXX
toolchain() { export CUDA_HOME=$1 TORCH_CUDA_ARCH_LIST=8.0; compiler "$2"; }
compiler() { export CXX=$1 CC=${1%g++}gcc; }

# project [LINE...]: the torch extension ./labops. Its setup.py runs these lines first.
project() {
  put labops/setup.py \
    'import os, subprocess, sys, warnings, torch, setuptools' \
    'from torch.utils.cpp_extension import CUDA_HOME, BuildExtension, CppExtension, CUDAExtension' \
    'cxx, nvcc, libraries, has_kernel = [], [], [], os.path.exists("k.cu")' \
    'def nvcc_version(): return subprocess.getoutput(CUDA_HOME + "/bin/nvcc -V").split("release ")[1][:4]' \
    "$@" \
    'kind, sources = (CUDAExtension, ["module.cpp", "k.cu"]) if has_kernel else (CppExtension, ["module.cpp"])' \
    'module = kind("labops._C", sources, libraries=libraries, extra_compile_args={"cxx": cxx, "nvcc": nvcc})' \
    'setuptools.setup(name="labops", version="1", packages=["labops"], ext_modules=[module],' \
    '                 cmdclass={"build_ext": BuildExtension})'
  put labops/labops/__init__.py 'import torch' 'import labops._C'
  put labops/module.cpp '#include <Python.h>' \
    'static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_C", "", -1};' \
    'PyMODINIT_FUNC PyInit__C() { return PyModule_Create(&definition); }'
}
code() { printf '%s\n' "$@" >> labops/module.cpp; }
kernel() { put labops/k.cu "$@" '__global__ void kernel(float *x) { *x = 1; }'; }

# cuda_project PYTHON KIT GXX [LINE...]
cuda_project() { venv "$1"; toolchain "$2" "$3"; project "${@:4}"; kernel; }

# As a user builds it by hand, in a clean folder.
build() { rm -rf labops/build; pip install -v --no-build-isolation --no-deps --no-cache-dir "$@" ./labops && loads; }
loads() { python -P -c 'import labops'; }

# Puts its source on the index that pip now uses, and nothing else.
publish() {
  put labops/PKG-INFO 'Metadata-Version: 2.2' 'Name: labops' 'Version: 1'
  mkdir -p web/labops && tar -czf web/labops/labops-1.tar.gz --exclude=build --transform 's/^labops/labops-1/' labops
  export PIP_INDEX_URL=$1
}

# built_elsewhere INDEX CODE FLAG...: labops as installed from that index, with a module that has this code too.
built_elsewhere() {
  project && publish "$1" && put wrong.cpp "$(cat labops/module.cpp)" "$2"
  wheel labops 1 labops/__init__.py "$(cat labops/labops/__init__.py)" labops/_C.so ''
  pip install -q --no-index --find-links web/labops --only-binary :all: labops && rm web/labops/*.whl
  "$CXX" -shared -fPIC -I"$(python -c 'import sysconfig; print(sysconfig.get_path("include"))')" wrong.cpp \
    -Wl,--no-as-needed "${@:3}" -o "$(site)/labops/_C.so"
}

# library FILE SONAME VERSION: one that defines `void newest()`.
library() {
  put map "$3 { newest; };" && put newest.cpp 'extern "C" void newest() {}' && mkdir -p "$(dirname "$1")"
  "$CXX" -shared -fPIC -Wl,--version-script=map,-soname,"$2" newest.cpp -o "$1"
}
USES_NEWEST='extern "C" void newest(); void use() { newest(); }'
FOR_ANOTHER_TORCH='namespace c10 { void gone(); } void use() { c10::gone(); }'

# wheel NAME VERSION [FILE TEXT]...: onto the index in ./web. $REQUIRES is what it depends on.
wheel() {
  local name=$1 version=$2 tree info && tree=$(mktemp -d -p .) && info=$tree/$1-$2.dist-info && shift 2
  put "$info/METADATA" 'Metadata-Version: 2.1' "Name: $name" "Version: $version" ${REQUIRES:+"Requires-Dist: $REQUIRES"}
  put "$info/WHEEL" 'Wheel-Version: 1.0' 'Root-Is-Purelib: true' 'Tag: py3-none-any'
  while [ $# -gt 0 ]; do put "$tree/$1" "$2" && shift 2; done
  mkdir -p "web/$name" && (cd "$tree" && find ./* -type f -printf '%p,,\n' | cut -c3- > ../RECORD && mv ../RECORD ./*.dist-info &&
    python3 -m zipfile -c "../web/$name/$name-$version-py3-none-any.whl" ./*)
}

# conda_package CHANNEL NAME VERSION BUILD [DEPENDENCY]...: into that channel in ./web.
conda_package() {
  python3 - "$@" <<'PYTHON'
import hashlib, io, json, pathlib, sys, tarfile
channel, name, version, build, *depends = sys.argv[1:]
record = dict(name=name, version=version, build=build, build_number=0, depends=depends, subdir="linux-64")
for subdir in ("noarch", "linux-64"):
    index = pathlib.Path("web", channel, subdir, "repodata.json")
    index.parent.mkdir(parents=True, exist_ok=True)
    index.exists() or index.write_text('{"packages": {}}')
path = index.with_name(f"{name}-{version}-{build}.tar.bz2")
with tarfile.open(path, "w:bz2") as archive:
    for member, text in {"info/index.json": json.dumps(record), "info/files": f"share/{name}", f"share/{name}": build}.items():
        header = tarfile.TarInfo(member)
        header.size = len(text)
        archive.addfile(header, io.BytesIO(text.encode()))
content, listing = path.read_bytes(), json.loads(index.read_text())
listing["packages"][path.name] = dict(record, size=len(content), sha256=hashlib.sha256(content).hexdigest())
index.write_text(json.dumps(listing))
PYTHON
}

# use_conda BASE CHANNEL...: with caches and environments in the home.
use_conda() {
  export PATH=$1/condabin:$PATH CONDA_PKGS_DIRS=~/pkgs CONDA_ENVS_PATH=~/envs CONDA_ALWAYS_YES=1
  put .condarc "channels: [$(IFS=,; echo "${*:2}")]" 'notify_outdated_conda: false'
}

repository() { git -C "$1" init -q && git -C "$1" add -A && git -C "$1" -c user.name=a -c user.email=a@lab.example commit -qm a; }

stand_in_torch() {
  wheel torch "$1" torch/version.py "__version__ = '$1'"$'\ncuda = None' torch/__init__.py "
import types
from .version import __version__
cuda = types.SimpleNamespace(device_count=lambda: 0, init=lambda: None)
manual_seed = lambda seed: None"
}

# with_disk FOLDER OPTIONS COMMAND...: for that command, the folder is a file system of its own.
with_disk() { unshare -Urm sh -c 'mount -t tmpfs -o "$2" disk "$1" && shift 2 && exec "$@"' sh "$@"; }

# pretend_gpu MAJOR MINOR: for nvidia-smi, and for torch once `gpu` is imported.
pretend_gpu() {
  put ../bin/nvidia-smi '#!/bin/sh' "echo '570.86.15, NVIDIA GPU, $1.$2'" && chmod +x ../bin/nvidia-smi
  put gpu.py 'import torch' 'torch.cuda.is_available, torch.cuda.device_count = lambda: True, lambda: 1' \
    "torch.cuda.get_device_capability, torch.cuda.get_device_name = lambda *_: ($1, $2), lambda *_: 'NVIDIA GPU'" \
    'torch.cuda.device = lambda number: number'
}

# as_nvidia_lays_it_out KIT FOLDER: conda's has its top, and the headers, in targets/.
as_nvidia_lays_it_out() {
  cp -al "$1" "$2" && rm -rf "$2/include" && ln -s targets/x86_64-linux/include "$2" && ln -s lib "$2/lib64"
  sed -i 's,/../$(_TARGET_DIR_),/..,' "$2/bin/nvcc.profile"
}

# finds_cuda SITE SITE GXX: the project ./a looks for ./kit as torch does, with CUDACXX in ./other.
finds_cuda() {
  put a/CMakeLists.txt 'cmake_minimum_required(VERSION 3.18)' 'project(a CXX)' "set(CMAKE_MODULE_PATH $2/torch/share/cmake/Caffe2)" \
    'include(public/utils)' "include($1/torch/share/cmake/Caffe2/public/cuda.cmake)"
  toolchain ~/kit "$3" && export CUDAToolkit_ROOT=~/kit CUDACXX=~/other/bin/nvcc CUDAHOSTCXX=$3 PATH=$PATH:~/kit/bin
}

# channel_of PREFIX: a channel of just its packages, since an old conda takes very long over conda-forge's index.
channel_of() {
  python3 - "$1" <<'PYTHON'
import json, pathlib, sys
for subdir in ("noarch", "linux-64"):
    folder, listing = pathlib.Path("web", sys.argv[1], subdir), {"packages": {}, "packages.conda": {}}
    folder.mkdir(parents=True)
    for record in (json.loads(path.read_text()) for path in pathlib.Path(sys.argv[1]).glob("conda-meta/*.json")):
        if record["subdir"] == subdir:
            (folder / record["fn"]).symlink_to(pathlib.Path(record["extracted_package_dir"]).with_name(record["fn"]))
            kind = "packages.conda" if record["fn"].endswith(".conda") else "packages"
            listing[kind][record["fn"]] = {key: record[key] for key in "name version build build_number depends sha256 size".split()}
    (folder / "repodata.json").write_text(json.dumps(listing))
PYTHON
}
