# A limit on its data stands for a small machine.
- failure: out-of-memory
  given: |
    venv $TORCH_CU124; project 'BuildExtension = BuildExtension.with_options(use_ninja=True)' \
      'if int(os.getenv("MAX_JOBS", 9)) > 1: os.environ["CXX"] = os.path.expanduser("~/starved")'
    put starved '#!/bin/sh' "ulimit -v 60000; exec $CXX \"\$@\""; chmod +x starved; code '#include <regex>'
  fails: build
  fixes:
    by hand MAX_JOBS: export MAX_JOBS=1
  instead:
    -e max_jobs=1: |
      provision run extension -e max_jobs=1
      loads
- failure: out-of-memory
  given: |
    venv $TORCH_CU124; project 'if "/one/" in os.environ["HOME"]: os.environ["CXX"] = os.path.expanduser("~/starved")'
    put starved '#!/bin/sh' "ulimit -v 60000; exec $CXX \"\$@\""; chmod +x starved; code '#include <regex>'
  fails: build
  instead:
    -e build_on=HOST: |
      provision run extension -e build_on=$OTHER_HOST
      loads
- failure: not-writable
  given: conda_package lab tool 1 a; use_conda $CONDA_BASE $WEB/lab; conda create -n shared; chmod -R a-w envs/shared
  fails: conda install -n shared tool
  instead:
    -e conda_prefix=PATH: provision run environment -e conda_prefix=$HOME/own -e conda_packages=zlib -e env_name=lab
- failure: certificate
  given: own_venv $PY312; wheel tool 1 tool.py ''; export https_proxy=$PROXY PIP_INDEX_URL=https://mirror.example
  fails: pip install --retries 0 tool
  fixes:
    set SSL_CERT_FILE, PIP_CERT: export SSL_CERT_FILE=$AUTHORITY PIP_CERT=$AUTHORITY
  instead:
    -e ca_bundle=PATH: |
      provision run environment -e ca_bundle=$AUTHORITY -e pip_packages=tool
      python -c 'import tool'
# A small project under the name of one that has a recipe.
- failure: wheel-download-by-setup
  given: |
    cuda_project $TORCH_CU124 $KIT124 $GXX12 'import urllib.request' \
      'if "bdist_wheel" in sys.argv and os.getenv("CAUSAL_CONV1D_FORCE_BUILD") != "TRUE":' \
      "  print('Guessing wheel URL: $CLOSED')" "  try: urllib.request.urlopen('$CLOSED')" '  except OSError as error: sys.exit(f"error: {error}")'
    cd labops; mv labops causal_conv1d; put causal_conv1d/__init__.py; sed -i s/PyInit__C/PyInit_causal_conv1d_cuda/ module.cpp
    sed -i 's/labops._C/causal_conv1d_cuda/; s/labops/causal_conv1d/g; s/version="1"/version="1.7.0"/' setup.py
    put PKG-INFO 'Metadata-Version: 2.2' 'Name: causal_conv1d' 'Version: 1.7.0'; cd; mv labops causal_conv1d-1.7.0
    mkdir -p web/causal-conv1d; tar -czf web/causal-conv1d/causal_conv1d-1.7.0.tar.gz causal_conv1d-1.7.0; export PIP_INDEX_URL=$WEB
  fails: pip install --no-build-isolation causal-conv1d
  fixes:
    CAUSAL_CONV1D_FORCE_BUILD=TRUE: export CAUSAL_CONV1D_FORCE_BUILD=TRUE
    "{rebuild}": "{rebuild}"
- failure: no-network
  given: own_venv $PY312; wheel tool 1 tool.py ''; export http_proxy=$CLOSED PIP_INDEX_URL=http://mirror.example PIP_TRUSTED_HOST=mirror.example
  fails: pip install --retries 1 tool
  instead:
    -e proxy=URL: |
      provision run environment -e proxy=$PROXY -e pip_packages=tool
      python -c 'import tool'
- failure: no-network
  given: own_venv $PY312; wheel tool 1 tool.py ''; export http_proxy=$CLOSED https_proxy=$CLOSED
  fails: pip install --retries 1 six
  instead:
    -e fetch_on=controller: |
      provision run environment -e fetch_on=controller -e pip_packages=six
      python -c 'import six'
- failure: download-broken
  given: own_venv $PY312; wheel tool 1; export PIP_INDEX_URL=$SLOW_WEB
  fails: pip install --retries 1 --timeout ${SECONDS_ALLOWED:-0.3} tool
  fixes:
    pip's --timeout: export SECONDS_ALLOWED=60
- failure: download-broken
  given: own_venv $PY312; wheel tool 1; export UV_HTTP_TIMEOUT=1 UV_HTTP_RETRIES=0
  fails: uv pip install --no-cache --python env --index-url $SLOW_WEB tool
  fixes:
    UV_HTTP_TIMEOUT: export UV_HTTP_TIMEOUT=60
- failure: git-ownership
  ci: true
  given: put a/b; repository a; export GIT_TEST_ASSUME_DIFFERENT_OWNER=1
  fails: git -C a status
  fixes:
    "`git config --global --add safe.directory PATH`": git config --global --add safe.directory ~/a
- failure: pip-out-of-memory
  given: own_venv $PY310 pip==22.0.2; export PIP_CACHE_DIR=~/cache
  fails: ulimit -v 700000; pip download --no-deps torch==2.5.1 $MORE
  fixes:
    --no-cache-dir: export MORE=--no-cache-dir
- failure: disk-full
  ci: true
  given: own_venv $TOOLS/python; wheel tool 1 tool.py "$(seq 20000)"; mkdir small large; export TMPDIR=~/small
  fails: with_disk small size=16k pip install --index-url $WEB tool
  fixes:
    set TMPDIR and PIP_CACHE_DIR: export TMPDIR=~/large PIP_CACHE_DIR=~/large
- failure: disk-full
  host: server
  given: |
    for folder in .cache miniconda3; do sudo mount -t tmpfs -o size=1m,uid=$UID small $folder; done; sudo install -d -o $USER /srv/large
  fails: cp /usr/bin/python3 .cache
  instead:
    -e build_dir=PATH and -e conda_prefix=PATH ... XDG_CACHE_HOME: |
      export XDG_CACHE_HOME=/srv/large/cache
      provision run pytorch -e build_dir=/srv/large/build -e conda_prefix=/srv/large/conda
      /srv/large/conda/envs/pytorch/bin/python -c 'import torch'
- failure: noexec
  ci: true
  given: put a.c; $TOOLS/gcc -shared a.c -o a.so; mkdir locked own; export TMPDIR=~/locked
  fails: with_disk locked noexec python3 -c 'import ctypes, shutil, tempfile; ctypes.CDLL(shutil.copy("a.so", tempfile.mkdtemp()))'
  fixes:
    Set TMPDIR: export TMPDIR=~/own
- failure: cross-device-link
  given: |
    own_venv $PY312 setuptools; mkdir other own; export TMPDIR=~/other
    put a/setup.py 'import os, setuptools, tempfile' 'os.rename(tempfile.mkstemp()[1], "download")' 'setuptools.setup(name="a")'
  fails: with_disk other size=50m pip install --no-build-isolation $MORE ./a
  fixes:
    Set TMPDIR ... --no-cache-dir: export TMPDIR=~/own MORE=--no-cache-dir
