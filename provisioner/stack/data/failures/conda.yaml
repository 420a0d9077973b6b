# conda
- name: anaconda-terms
  sign: CondaToS\w+Error|Terms of Service have not been accepted
  shows: "CondaToSNonInteractiveError: Terms of Service have not been accepted for the following channels."
  cause: The channel is under Anaconda's Terms of Service, which nobody has accepted here.
  fix: Use conda-forge alone, or accept them with -e accept_anaconda_terms=true, or by hand with `conda tos accept`.
- name: installer-needs-newer-glibc
  sign: 'Installer requires GLIBC >=([\d.]*\d)'
  shows: "Installer requires GLIBC >=2.28, but system has 2.17."
  cause: This installer needs glibc {1}, which is newer than the system's.
  fix: Take an older installer, or Miniforge. `provision run conda` picks one that runs here.
  weigh: glibc
- name: solver-does-not-load
  sign: 'Error while loading conda (?:entry point: conda-libmamba-solver|plugins from entrypoints: lib\S+\.so)|non-default solver backend \(libmamba\) but it was not recognized|libmamba\S*: undefined symbol'
  shows: "CondaValueError: You have chosen a non-default solver backend (libmamba) but it was not recognized."
  cause: conda's solver is missing or does not load, mostly since base has libmamba and its libraries from different channels.
  fix: Run `conda install -n base --solver=classic --force-reinstall conda-libmamba-solver libmamba libmambapy libarchive` from one channel, or install conda anew.
- name: solver-out-of-memory
  sign: '(?:Solving environment|Collecting package metadata).*Killed|CondaMemoryError'
  shows: "Solving environment: \\ Killed"
  cause: conda ran out of memory, and was killed.
  fix: Give it more memory or swap, as on a compute node, or use micromamba, as `provision run environment` does.
  local: true
- name: conda-cache-damaged
  sign: 'CondaVerificationError|appears to be corrupted|InvalidArchiveError|SafetyError: The package|Error when extracting package|Found incorrect download'
  shows: "CondaVerificationError: The package for pytorch located at /home/user/miniconda3/pkgs/pytorch appears to be corrupted."
  cause: A package in conda's cache is incomplete, after a broken download or a full disk.
  fix: Remove that package from the cache, or run `conda clean --all`, see that the disk has room, and try again.
  local: true
- name: conda-checksum-mismatch
  kind_of: hash-mismatch
  sign: 'ChecksumMismatchError|File not valid: (?:SHA256|MD5|file size)'
  shows: "ChecksumMismatchError: Conda detected a mismatch between the expected content and downloaded content"
  cause: A download is not the file that the channel lists. It was cut short, or the channel or its mirror serves another file than its index names.
  fix: Run `conda clean --index-cache --tarballs`, and try again. If the wrong sum is the same each time, the fault is the channel's, so take another mirror or version until its owners mend it.
- name: exported-on-another-system
  kind_of: conda-cannot-solve
  sign: '(?:- |nothing provides (?:requested )?|[─ ] )(vs20\d\d_runtime|vc14_runtime|vc(?==| \d)|ucrt|m2w64-[\w-]+|wincertstore|pywin32|win_inet_pton|libcxx(?==)|appnope)\b'
  also: 'PackagesNotFound|ResolvePackageNotFound|not available from current|does not exist|nothing provides'
  shows: "PackagesNotFoundError: The following packages are not available from current channels:\n  - vs2015_runtime==14.27.29016=h5e58377_2"
  cause: The file was exported on Windows or macOS, with build strings and packages, such as {1}, that Linux does not have.
  fix: Drop the build strings and those packages, or export with --from-history.
- name: strict-priority
  kind_of: conda-cannot-solve
  sign: 'excluded by strict repo priority'
  shows: "package cuda-cudart-12.4.99-h59595ed_0 is excluded by strict repo priority"
  cause: With strict channel priority, an earlier channel hides the builds that are needed from a later one.
  fix: Set CONDA_CHANNEL_PRIORITY=flexible, or put the channel that has them first.
- name: other-python-or-no-driver
  kind_of: conda-cannot-solve
  sign: '─ __cuda\b.*which is missing on the system|nothing provides __cuda\b'
  also: '─ python [>=]\S+(?: \S+)?, which conflicts with any installable'
  shows: "└─ python >=3.9,<3.10.0a0 *, which conflicts with any installable versions previously reported;\n└─ __cuda =* *, which is missing on the system."
  cause: Some builds of the package are for other Pythons than the one asked for. The others need __cuda, which stands for the host's driver, and may be for those Pythons too.
  fix: Take one of the Pythons that the lines name, or a newer release. If a CUDA build is wanted where the solver sees no driver, also set CONDA_OVERRIDE_CUDA to its version.
- name: virtual-package
  kind_of: conda-cannot-solve
  sign: '(?:nothing provides|requires|has constraint|─) __cuda\b|__cuda\b.*which is missing on the system|-> __cuda$'
  shows: "nothing provides __cuda needed by pytorch-2.5.1-cuda126"
  cause: A package needs __cuda, which stands for the host's driver, and the solver sees none or an older one.
  fix: Where the GPU is elsewhere, as on a login node or in an image's build, set CONDA_OVERRIDE_CUDA to its version. Otherwise take builds for an older CUDA, or a newer driver.
- name: virtual-glibc
  kind_of: conda-cannot-solve
  sign: '(?:nothing provides|requires|has constraint|─) __glibc\b|__glibc\b.*which is missing on the system|^\s*- __glibc\b'
  shows: "nothing provides __glibc >=2.28,<3.0.a0 needed by pytorch-2.8.0-cuda129"
  cause: A package needs __glibc, which stands for the system's C library. That is too old here, or conda is too old to know it, or a solve for another machine was not told of it.
  fix: On an old system, take older releases. Update an old conda. In a solve for another machine, as by conda-lock, set CONDA_OVERRIDE_GLIBC to that one's version.
  weigh: glibc
- name: conda-itself-is-broken
  sign: "No module named 'conda(?:\\.\\w+)?'"
  shows: "ModuleNotFoundError: No module named 'conda'"
  cause: conda's own base environment is broken, as after its Python was changed there.
  fix: Run its installer again with -u. Keep your own packages in other environments.
- name: environment-exists
  sign: 'prefix already exists'
  shows: "CondaValueError: prefix already exists: /home/user/miniconda3/envs/lab"
  cause: An environment of that name is there already, perhaps from a try that failed.
  fix: Take another name, or use `conda env update`. `provision run environment` completes one that is there.
- name: conda-not-initialised
  sign: "Run 'conda init' before|shell has not been properly configured to use 'conda|conda: (?:command )?not found"
  shows: "CondaError: Run 'conda init' before 'conda activate'"
  cause: This shell has not loaded conda. A script or a job does not read ~/.bashrc.
  fix: Use `source CONDA_PREFIX/bin/activate NAME`, with conda's own folder, or `conda run -n NAME`.
- name: channel-not-there
  sign: 'UnavailableInvalidChannel|HTTP 40[34] \w+(?: \w+)? for (?:channel|url <\S*(?:repodata|conda))'
  shows: "UnavailableInvalidChannel: HTTP 404 NOT FOUND for channel pytorch-cuda"
  cause: The channel or its mirror does not exist under that name, or refuses this host.
  fix: Look at `conda config --show-sources` and at the file's channels, and correct or remove that one.
- name: companion-needs-another-torch
  kind_of: conda-cannot-solve
  sign: '─ (torchvision|torchaudio) \S+ +is not installable'
  also: 'would require[ │├└─]+pytorch =*(\d[\d.]*\d)'
  shows: "└─ torchvision 0.10.0** is not installable because it would require\n   └─ pytorch 1.9.0"
  cause: That {1} goes with torch {2}, which the other pins rule out.
  fix: Leave the pin of {1} out, or pin the release that belongs to your torch.
- name: superseded-by-a-cpu-build
  kind_of: torch-has-no-cuda
  sign: 'pytorch-\S*cuda\S* +--> \S*cpu'
  shows: "pytorch  pytorch::pytorch-2.0.1-py3.11_cuda11.~ --> pkgs/main::pytorch-2.0.1-cpu_py311h53e38e9_0"
  rank: warning
  cause: conda puts a CPU-only torch from an earlier channel in the place of the one for CUDA.
  fix: Put torch's own channel first, or pin its build, as in 'pytorch=*=*cuda*'.
- name: conda-misreads-python
  sign: '^\s*- python=3\.1$'
  shows: "PackagesNotFoundError: The following packages are not available from current channels:\n  - python=3.1"
  cause: Python 3.10 was read as 3.1, by a conda before 4.11, or from YAML without quotes.
  fix: Run `conda update -n base conda`, and write "3.10" in quotes.
- name: base-holds-its-python
  kind_of: conda-cannot-solve
  sign: 'package conda-[\d.]+-py\S+ requires python|─ conda [\d.]+\S* +is installable'
  shows: "package conda-23.11.0-py311h06a4308_0 requires python >=3.11,<3.12.0a0, but none of the providers can be installed"
  cause: This is being installed into base, where conda itself needs another Python than these packages.
  fix: Make an environment of its own, as `provision run environment` does, and leave base as it is.
- name: no-build-for-this-processor
  kind_of: conda-cannot-solve
  sign: 'PackagesNotFound\w*Error|ResolvePackageNotFound|does not exist \(perhaps a typo|nothing provides requested'
  also: 'linux-(aarch64|ppc64le)'
  shows: "Platform: linux-aarch64\nPackagesNotFoundError: The following packages are not available from current channels:"
  rank: general
  cause: The channels have no build of that version for {1}, for which they publish far fewer.
  fix: Take a version that has one, or the wheel from pip, or build it from source.
- name: conda-package-not-found
  kind_of: conda-cannot-solve
  sign: 'PackagesNotFound\w*Error|ResolvePackageNotFound|does not exist \(perhaps a typo|nothing provides requested'
  shows: "PackagesNotFoundError: The following packages are not available from current channels:"
  rank: general
  cause: The channels do not have that package in that version and build for this system. It is in another channel, or only on PyPI, or the pin is too exact, as is another system's build, or ==11.1, which does not match 11.1.1.
  fix: Drop its build string or loosen its pin, as to =11.1, or add its channel to conda_channels. The `pytorch` channel ends at torch 2.5, so take a later one from pip.
  weigh: system
- name: conda-cannot-solve
  sign: UnsatisfiableError|Could not solve for environment specs|Encountered problems while solving|Found conflicts! Looking for incompatible
  shows: "LibMambaUnsatisfiableError: Encountered problems while solving:"
  rank: general
  cause: The channels have no set of packages that meets all that was asked. Often a pinned package has no build for this Python or CUDA, or needs a channel that is not listed.
  fix: Loosen the pins that the message names, or leave out that of torchvision, which goes with one torch. Or add the channel to conda_channels, or use a new environment, with a Python of that package's time.
