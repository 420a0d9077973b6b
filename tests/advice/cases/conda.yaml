- failure: solver-does-not-load
  given: |
    CONDA_PKGS_DIRS=~/pkgs $MAMBA -q create -y --no-rc -r ~/mamba -p ~/base -c conda-forge conda python=3.12; use_conda ~/base conda-forge
    rm base/lib/libmamba.so*; conda_package lab tool 1 a
  fails: conda create -n lab --override-channels -c $WEB/lab tool
  fixes:
    "`conda install -n base --solver=classic --force-reinstall conda-libmamba-solver libmamba libmambapy libarchive`": >-
      conda install -n base --solver=classic --force-reinstall conda-libmamba-solver libmamba libmambapy libarchive
- failure: conda-cache-damaged
  given: conda_package lab tool 1 a; use_conda $CONDA_BASE $WEB/lab; conda create -n first tool; rm pkgs/tool-1-a/share/tool
  fails: &create conda create -n lab tool
  fixes:
    "`conda clean --all`": conda clean --all
- failure: conda-checksum-mismatch
  given: |
    conda_package lab tool 1 a; use_conda $CONDA_BASE $WEB/lab; export CONDA_LOCAL_REPODATA_TTL=9999
    conda create -n lab --dry-run tool; conda_package lab tool 1 a __linux
  fails: *create
  fixes:
    "`conda clean --index-cache --tarballs`": conda clean --index-cache --tarballs
- failure: exported-on-another-system
  given: |
    conda_package lab tool 1 a; use_conda $CONDA_BASE $WEB/lab
    put environment.yml 'channels: [conda-forge]' 'dependencies:' '- vs2015_runtime=14.27.29016=h5e58377_2' '- zlib=1.3.1=h2466b09_2'
  fails: conda env create -n lab -f environment.yml
  fixes:
    Drop the build strings and those packages: sed -i '/vs2015/d; s/=h[0-9a-f]*_2//' environment.yml
- failure: exported-on-another-system
  given: |
    conda_package windows zlib 1 w ucrt; conda_package windows ucrt 1 w; conda_package lab zlib 1 a; use_conda $CONDA_BASE $WEB/lab
    conda create -n there --override-channels -c $WEB/windows zlib
    conda env export -n there | grep -v windows > environment.yml
  fails: conda env create -n lab -f environment.yml
  fixes:
    export with --from-history: conda env export -n there --from-history | grep -v windows > environment.yml
- failure: strict-priority
  given: |
    conda_package first part 1 a; conda_package later part 2 a
    use_conda $CONDA_BASE $WEB/first $WEB/later; echo 'channel_priority: strict' >> .condarc
  fails: conda create -n lab part=2
  fixes:
    CONDA_CHANNEL_PRIORITY=flexible: export CONDA_CHANNEL_PRIORITY=flexible
- failure: other-python-or-no-driver
  given: |
    conda_package lab python 3.9 a; conda_package lab python 3.11 a; conda_package lab pip 1 a; use_conda $CONDA_BASE $WEB/lab
    conda_package lab tool 1 cpu 'python >=3.9,<3.10'; conda_package lab tool 1 cuda __cuda 'python >=3.11'
  fails: conda create -n lab python=3.11 tool
  fixes: &override-cuda
    set CONDA_OVERRIDE_CUDA: export CONDA_OVERRIDE_CUDA=12.4
- failure: virtual-package
  given: conda_package lab tool 1 cuda __cuda; use_conda $CONDA_BASE $WEB/lab
  fails: *create
  fixes: *override-cuda
- failure: virtual-glibc
  given: conda_package lab tool 1 a '__glibc >=2.99'; use_conda $CONDA_BASE $WEB/lab
  fails: conda create -n lab --dry-run tool
  fixes:
    set CONDA_OVERRIDE_GLIBC: export CONDA_OVERRIDE_GLIBC=2.99
- failure: environment-exists
  given: |
    conda_package lab tool 1 a; use_conda $CONDA_OF_2023 $WEB/lab; conda create -n lab; unset CONDA_ALWAYS_YES
    put environment.yml 'dependencies: [tool]'
  fails: conda env create -n lab -f environment.yml
  instead:
    "`conda env update`": conda env update -n lab -f environment.yml; test -e envs/lab/share/tool
    "`provision run environment`": |
      provision run environment -e env_name=$HOME/envs/lab -e conda_packages=zlib -e python_version=3.11
      test -e envs/lab/include/zlib.h
- failure: conda-not-initialised
  given: conda_package lab tool 1 a; use_conda $CONDA_BASE $WEB/lab; conda create -n lab tool
  fails: conda activate lab
  instead:
    "`source CONDA_PREFIX/bin/activate NAME`": source $CONDA_BASE/bin/activate lab; test -e $CONDA_PREFIX/share/tool
    "`conda run -n NAME`": conda run -n lab sh -c 'test -e $CONDA_PREFIX/share/tool'
- failure: channel-not-there
  given: conda_package lab tool 1 a; use_conda $CONDA_BASE $WEB/gone $WEB/lab
  fails: *create
  fixes:
    "`conda config --show-sources`": conda config --remove channels $(conda config --show-sources | grep -o 'http.*gone')
- failure: superseded-by-a-cpu-build
  given: |
    conda_package first pytorch 2.1 cpu_0; conda_package later pytorch 2 cuda12_0; use_conda $CONDA_BASE $WEB/later
    conda create -n lab pytorch; use_conda $CONDA_BASE $WEB/first $WEB/later
  fails: conda update -n lab --all
  instead:
    "'pytorch=*=*cuda*'": conda install -n lab 'pytorch=*=*cuda*'; grep cuda envs/lab/share/pytorch
- failure: conda-misreads-python
  given: conda_package lab python 3.10 a; conda_package lab pip 1 a; use_conda $CONDA_BASE $WEB/lab
  fails: conda create -n lab python=$(python3 -c "print(${VERSION:-3.10})")
  fixes:
    write "3.10" in quotes: export VERSION='"3.10"'
- failure: conda-misreads-python
  given: |
    $MAMBA -q create -y --no-rc -r ~/mamba -p ~/base -c conda-forge conda=4.9.2 python=3.9
    conda_package lab python 3.10.0 a; conda_package lab pip 1 a; conda_package lab tool 1 a python; use_conda ~/base $WEB/lab
    conda create -n lab tool
  fails: conda update -n lab --all
  fixes:
    "`conda update -n base conda`": |
      $MAMBA -q create -y --no-rc -r ~/mamba -p ~/later -c conda-forge conda=4.14 python=3.9; channel_of later
      conda update -n base conda -c $WEB/later
- failure: base-holds-its-python
  given: |
    conda_package lab python 3.11 a; conda_package lab python 3.12 a; conda_package lab pip 1 a; use_conda $CONDA_BASE $WEB/lab
    conda_package lab conda 23.11.0 py312_0 'python >=3.12,<3.13'
  fails: conda create -n another-base python=3.11 conda
  instead:
    "`provision run environment`": provision run environment -e python_version=3.11 -e env_name=older
- failure: conda-package-not-found
  given: conda_package first other 1 a; conda_package lab tool 11.1.1 a; use_conda $CONDA_BASE $WEB/lab
  fails: conda create -n lab tool==11.1
  instead:
    as to =11.1: conda create -n lab tool=11.1
    add its channel to conda_channels: &channels |
      provision run environment -e conda_packages=tool -e conda_channels=conda-forge,$WEB/lab -e python_version=3.11 -e env_name=$HOME/envs/lab
      test -e envs/lab/share/tool
- failure: conda-cannot-solve
  given: conda_package lab tool 1 a zlib; use_conda $CONDA_BASE $WEB/lab
  fails: *create
  instead:
    add the channel to conda_channels: *channels
