# pip and uv
- name: path-of-its-author
  sign: "No such file or directory: '(/(?:home/conda/feedstock_root|opt/conda/conda-bld|croot|tmp/build|tmp/abs_|C:|Users|private/var|work/ci|opt/concourse|home/builder|home/ktietz)[^']*)'|Distribution not found at: file://(\\S+)"
  shows: "OSError: [Errno 2] No such file or directory: '/home/conda/feedstock_root/build_artifacts/attrs_1/work'"
  cause: The requirement is a path on its author's machine, {1}. `pip freeze` writes those for conda's packages.
  fix: Replace each `NAME @ file://...` by NAME, or have it written by `pip list --format=freeze`. `provision run environment -e env_file=FILE` does so itself.
- name: build-was-long-term
  kind_of: no-such-release
  sign: '(?:satisfies the requirement|No matching distribution found for) (torch==1\.8\.2|torchvision==0\.9\.2)\b'
  shows: "ERROR: No matching distribution found for torch==1.8.2+cu111"
  cause: "{1} is only in PyTorch's index of long-term releases, and only for Python 3.6 to 3.9."
  fix: With such a Python, add --extra-index-url https://download.pytorch.org/whl/lts/1.8/cu111. Or take a later torch.
- name: build-is-not-on-pypi
  kind_of: no-such-release
  sign: '(?:satisfies the requirement|No matching distribution found for|there is no version of) ([\w.-]+==[\w.]+\+(\w+))'
  shows: "ERROR: No matching distribution found for torch==2.5.1+cu121"
  unless: 'from versions:[^)]*\+(?:cu|cpu)|Looking in (?:indexes|links):.*pytorch\.org'
  cause: The +{2} build {1} is not on PyPI, but only in PyTorch's own index.{too_new}
  fix: Add --extra-index-url https://download.pytorch.org/whl/{2}, with a Python that this release has wheels for. A flat page of links needs --find-links in its place.
- name: pip-too-old-for-index
  sign: 'has inconsistent Name: expected'
  shows: "Requested typing-extensions has inconsistent Name: expected 'typing-extensions', but metadata has 'typing_extensions'"
  cause: This older pip does not normalise names, and so discards a good wheel. If the metadata has "unknown", it is setuptools that is too old.
  fix: "Run `pip install -U pip setuptools`, and try again."
- name: wheel-needs-newer-glibc
  kind_of: wheel-is-for-another-system
  sign: 'no wheels with a matching platform tag|doesn.t have a source distribution or wheel for the current platform'
  also: '\W+manylinux_2_(1\d|2[0-7])_(\w+?)`.*manylinux_2_(?:2[89]|3\d)_\2'
  shows: "torch==2.7.0 has no wheels with a matching platform tag (e.g., `manylinux_2_27_x86_64`)\nWheels are available on: `manylinux_2_28_x86_64`"
  cause: This release's wheels need a newer glibc than the system's 2.{1}. torch needs 2.28 from 2.7 on.
  fix: Take an older release, such as torch 2.6, or a newer system.
  weigh: glibc
- name: wheel-is-for-another-platform
  kind_of: wheel-is-for-another-system
  sign: 'no wheels with a matching platform tag|doesn.t have a source distribution or wheel for the current platform'
  shows: "error: Distribution `torch==2.5.1` can't be installed because it doesn't have a source distribution or wheel for the current platform"
  cause: That version, in that index, has wheels only for other platforms or Pythons, which the hint lists. A lock file may hold one such, as torch 2.5.1 in place of 2.5.1+cu124.
  fix: Remove the lock file and resolve again, or ask for a version or build that has a wheel for this host.
  weigh: glibc
- name: wheel-is-for-another-system
  sign: '(\S+\.whl) is not a supported wheel on this platform|is incompatible with the current platform|has no wheels with a matching'
  shows: "ERROR: flash_attn-2.7.2-cp310-cp310-linux_x86_64.whl is not a supported wheel on this platform."
  cause: The wheel is for {wheel}, and this environment is not.
  fix: Take the wheel, or a release, whose tags `pip debug --verbose` lists, or make the environment with that Python, by -e python_version.
  weigh: glibc
- name: version-differs-from-its-name
  sign: 'has inconsistent version: (?:expected|filename has)'
  shows: "Requested flash-attn has inconsistent version: expected '2.5.8', but metadata has '2.5.8+cu122'"
  cause: The package's metadata gives another version than its file's name, so pip discards it. If that is 0.0.0, setuptools is too old for it.
  fix: Upgrade pip and setuptools, or install that file by its path, or take another release.
- name: wrong-project-name
  sign: 'The package named for PyTorch is .torch.|You tried to install .pytorch|The .sklearn. PyPI package is deprecated|No matching distribution found for (?:PIL|cv2|yaml|cudatoolkit|pytorch-cuda|mkl[-_](?:fft|random|service)|pywin32|pkg[-_]resources|python-apt|conda)\b'
  shows: 'Exception: You tried to install "pytorch". The package named for PyTorch is "torch"'
  cause: The requirement is not a project of PyPI's for Linux. It has another name there, or belongs to conda, Windows or the system.
  fix: Use its name on PyPI, such as torch, scikit-learn or pillow, or take the line out.
- name: no-wheel-of-torch
  kind_of: no-such-release
  sign: 'PyTorch does not currently provide packages for PyPI'
  shows: "RuntimeError: PyTorch does not currently provide packages for PyPI"
  cause: No wheel of torch suits this Python and system, so pip fell back to an empty placeholder. There are none for musl, as on Alpine, or for 32 bits.
  fix: Use a 64-bit system with glibc, and a Python that torch has wheels for.
- name: pin-has-no-wheel
  kind_of: pins-conflict
  sign: '^\s*The conflict is caused by:|because these package versions have conflicting dependencies'
  also: '\(constraint\).* no matching distributions available for your environment: ([\w.-]+)'
  unless: ' depends on '
  shows: "The conflict is caused by:\n    The user requested torch==1.7.1\n    The user requested (constraint) torch<=2.14.1\nAdditionally, some packages in these conflicts have no matching distributions available for your environment:\n    torch"
  cause: No release of {1} both meets the request and the constraint, and has a file for this Python and system.
  fix: If the two lines after "The conflict is caused by" contradict each other, loosen one. Otherwise take a Python that this release was made for, or another release.
- name: pins-conflict
  sign: 'ResolutionImpossible|^\s*The conflict is caused by:|because these package versions have conflicting dependencies'
  shows: "ERROR: Cannot install torch==2.1.0 and xformers==0.0.26.post1 because these package versions have conflicting dependencies."
  cause: The requirements contradict each other, as the lines after "The conflict is caused by" say. torchvision, torchaudio, xformers and vllm each need one exact torch.
  fix: Pin releases that belong together, or leave the pin of one of the two out. `provision doctor environment` finds such a clash beforehand.
- name: externally-managed
  sign: externally-managed-environment|is externally managed
  shows: "error: externally-managed-environment"
  cause: This is the system's own Python, which pip may not change.
  fix: Install into a conda environment or a venv, as `provision run environment` does.
- name: installed-by-the-system
  sign: 'It is a distutils installed project|uninstall-distutils-installed-package|uninstall-no-record-file|RECORD file not found|no RECORD file was found'
  shows: "ERROR: Cannot uninstall 'blinker'. It is a distutils installed project"
  cause: The package was installed by the system or by conda, or is damaged, so pip does not know its files.
  fix: Use an environment of your own, or pass --ignore-installed for that package.
- name: hash-mismatch
  sign: DO NOT MATCH THE HASHES|Hash mismatch for|BadZipFile|Wheel '\S+' located at .* is invalid|Bad CRC-32
  shows: "ERROR: THESE PACKAGES DO NOT MATCH THE HASHES FROM THE REQUIREMENTS FILE."
  cause: A download is not the file that was recorded. Mostly it was cut short, or the cache holds a damaged copy.
  fix: Try again with --no-cache-dir, and a pip from 25.2, which resumes downloads. If the wrong hash is the same each time, the index or the mirror has another file than the lock, so lock again, or take another mirror.
- name: no-such-release
  sign: 'No matching distribution found for (\S+)|Could not find a version that satisfies the requirement (\S+)'
  shows: "ERROR: No matching distribution found for torch==1.13.1"
  rank: general
  cause: The index has no {1} that this Python can install.{offered}
  fix: Check its name, version and index, and take a Python of its time. For torch or torchvision, the chooser can pick with -e python_version=auto and -e torch_version=auto.
  weigh: glibc
- name: torch-was-replaced
  kind_of: installed-packages-conflict
  sign: '(\S+) \S+ requires torch==([\d.]+)\S*(?:;.*)?, but you (?:have|.ll have) torch (\S+) which is incompatible'
  shows: "vllm 0.6.3 requires torch==2.4.0, but you have torch 2.4.1 which is incompatible."
  rank: warning
  cause: pip put torch {3} in, though {1} is compiled for torch {2}. It does not weigh what is there already.
  fix: Go back to torch {2}, with a release for that of whatever brought {3}. Or move each package that the message names to torch {3}. Name them all in one command, as `provision run environment -e torch_version={2}` does with its pip_packages.
- name: installed-packages-conflict
  sign: '(\S+) \S+ requires ([\w.-]+)([^ ]*?)(?:;.*)?, but you (?:have|.ll have) \S+ (\S+) which is incompatible'
  shows: "numba 0.58.1 requires numpy<1.27, but you have numpy 2.0.0 which is incompatible."
  rank: general
  cause: pip installed what was asked for, and left {2} at {4}, which does not suit {1}. It does not weigh what is there already.
  fix: Install them in one command, naming {1} and '{2}{3}' too, so that pip finds releases that suit them all or says that there are none.
- name: no-solution
  sign: 'No solution found when resolving|version solving failed|Unable to find installation candidates'
  shows: "No solution found when resolving dependencies:"
  rank: general
  cause: No set of releases in the given indexes meets all the pins for this Python and system, as the message spells out.
  fix: Loosen the pin that it names, or narrow requires-python. uv takes a package only from the first index that has it, so name PyTorch's index for torch alone.
