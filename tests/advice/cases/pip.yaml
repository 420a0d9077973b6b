- failure: path-of-its-author
  given: |
    own_venv $TOOLS/python; wheel tool 1 tool.py ''; export PIP_INDEX_URL=$WEB
    put requirements.txt 'tool @ file:///home/conda/feedstock_root/build_artifacts/tool_1/work'
  fails: pip install -r requirements.txt
  fixes:
    "`NAME @ file://...` by NAME": sed -i 's/ @ file:.*//' requirements.txt
    "`pip list --format=freeze`": |
      pip install tool; put $(echo $(site)/tool-1.dist-info)/direct_url.json '{"url": "file:///home/conda/work", "dir_info": {}}'
      pip list --format=freeze > requirements.txt; pip uninstall -y tool
  instead:
    "`provision run environment -e env_file=FILE`": |
      provision run environment -e env_file=$HOME/requirements.txt
      python -c 'import tool'
# The folders lts and cu124 stand for PyTorch's indexes.
- failure: build-was-long-term
  given: own_venv $TOOLS/python; wheel torch 1.8.2+cu111; mkdir web/lts; mv web/torch web/lts; export PIP_INDEX_URL=$WEB
  fails: pip install torch==1.8.2+cu111 $MORE
  fixes:
    --extra-index-url: export MORE="--extra-index-url $WEB/lts"
- failure: build-is-not-on-pypi
  ci: true
  given: own_venv $TOOLS/python; wheel tool 1+cu124; mkdir web/cu124; mv web/tool web/cu124; wheel tool 1; export PIP_INDEX_URL=$WEB
  fails: pip install tool==1+cu124 $MORE
  fixes:
    --extra-index-url https://download.pytorch.org/whl/{2}: export MORE="--extra-index-url $WEB/{2}"
    --find-links: export MORE="--find-links $WEB/cu124/tool/"
- failure: pip-too-old-for-index
  given: |
    own_venv $PY310 pip==22.0.2; wheel lab_tool 1; mv web/lab_tool web/lab-tool
    mkdir tree; cd tree; python -m zipfile -e ../web/lab-tool/*.whl .; cd ../web/lab-tool; wheel=$(echo *.whl)
    cp ~/tree/*/METADATA $wheel.metadata; put index.html "<a href=\"$wheel\" data-dist-info-metadata=\"true\">$wheel</a>"; cd
    add pip==23.0.1
  fails: pip install -i $WEB lab-tool
  fixes:
    "`pip install -U pip setuptools`": pip install -U pip setuptools
- failure: wheel-is-for-another-system
  given: own_venv $PY312; wheel tool 1; mv web/tool/*.whl web/tool/tool-1-py311-none-any.whl; cp web/tool/* tool-1-cp311-none-any.whl
  fails: pip install tool-1-cp311-*.whl
  instead:
    whose tags `pip debug --verbose` lists: |
      pip debug --verbose | grep -x '  py311-none-any'; pip install web/tool/*
    -e python_version: provision run environment -e python_version=3.11 -e pip_packages=$HOME/tool-1-cp311-none-any.whl -e env_name=tagged
- failure: pins-conflict
  given: own_venv $TOOLS/python; wheel tool 1; wheel tool 2; REQUIRES=tool==2 wheel picky 1; export PIP_INDEX_URL=$WEB
  fails: pip install picky tool==1
  instead:
    leave the pin of one of the two out. `provision doctor environment`: |
      provision doctor environment -e pip_packages=picky,tool
      pip install picky tool
- failure: externally-managed
  given: $MAMBA -q create -y --no-rc -r ~/mamba -p ~/system -c conda-forge python=3.12 pip; put system/lib/python3.12/EXTERNALLY-MANAGED '[externally-managed]'
  fails: system/bin/python -m pip install six
  instead:
    "`provision run environment`": |
      provision run environment -e pip_packages=six -e env_name=own
      $OUR_CONDA/envs/own/bin/python -c 'import six'
- failure: installed-by-the-system
  ci: true
  given: |
    own_venv $TOOLS/python; wheel tool 1; wheel tool 2; export PIP_INDEX_URL=$WEB; pip install -q tool==1; rm $(site)/tool-1*/RECORD
  fails: pip install tool==2 $MORE
  fixes:
    --ignore-installed: export MORE=--ignore-installed
- failure: hash-mismatch
  given: |
    own_venv $PY312 setuptools; export PIP_CACHE_DIR=~/cache; put labops/setup.py 'import setuptools' 'setuptools.setup(name="labops", version="1")'
    publish $WEB; pip wheel -q --no-build-isolation labops; truncate -s 99 $(find cache -name '*.whl')
  fails: pip install --no-build-isolation labops $MORE
  fixes:
    --no-cache-dir: export MORE=--no-cache-dir
- failure: no-such-release
  given: own_venv $PY312
  fails: pip install torch==1.13.1
  instead:
    -e python_version=auto: |
      provision run pytorch -e python_version=auto -e torch_version=1.13.1 -e cuda_version=11.7 -e env_name=torch-1
      $OUR_CONDA/envs/torch-1/bin/python -c 'import torch'
- failure: no-such-release
  given: own_venv $PY38; stand_in_torch 2.4.1+cpu; wheel numpy 1.24; export PIP_INDEX_URL=$WEB
  fails: pip install torch==2.5.1
  instead:
    -e torch_version=auto: |
      provision run pytorch -e torch_version=auto -e cuda_version=cpu -e torch_index_url=$WEB
      python -c 'import torch'
- failure: torch-was-replaced
  given: |
    own_venv $TOOLS/python; export PIP_INDEX_URL=$WEB; REQUIRES=torch==2.4.0 wheel served 1; REQUIRES=torch==2.4.1 wheel vision 2
    REQUIRES=torch==2.4.0 wheel vision 1; for version in 2.4.0+cpu 2.4.1+cpu; do stand_in_torch $version; done; wheel numpy 1.24; pip install -q served
  fails: pip install vision
  instead:
    Name them all in one command, as `provision run environment -e torch_version={2}` does: |
      provision run environment -e torch_version={2} -e cuda_version=cpu -e pip_packages=served,vision -e torch_index_url=$WEB
      pip check
- failure: installed-packages-conflict
  ci: true
  given: |
    own_venv $TOOLS/python; export PIP_INDEX_URL=$WEB; wheel tool 1; wheel tool 2; REQUIRES='tool<2' wheel picky 1
    REQUIRES=tool==1 wheel other 1; REQUIRES=tool==2 wheel other 2; pip install -q picky
  fails: pip install other
  instead:
    naming {1} and '{2}{3}' too: pip install other {1} '{2}{3}'; pip check
