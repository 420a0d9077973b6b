# conda installers. Checked 2026-12. Sources: repo.anaconda.com/miniconda, and conda-forge/miniforge's releases.
#
# Miniconda 24.9.2 is kept because it runs on glibc 2.17; later ones need 2.28. The first row whose glibc the
# host has is taken.
# A row with no sha256 has it published at its URL plus ".sha256".
- source: miniconda
  platform: Linux-x86_64
  glibc: 2.17
  url: https://repo.anaconda.com/miniconda/Miniconda3-py312_24.9.2-0-Linux-x86_64.sh
  sha256: 8d936ba600300e08eca3d874dee88c61c6f39303597b2b66baee54af4f7b4122
- source: miniconda
  platform: Linux-aarch64
  glibc: 2.26
  url: https://repo.anaconda.com/miniconda/Miniconda3-py312_24.9.2-0-Linux-aarch64.sh
  sha256: 86b8df7481646cf87e77873e9789adb7569b58248d3aa629eb2da35e6f2e2eed
- source: miniforge
  platform: any
  glibc: 2.17
  url: https://github.com/conda-forge/miniforge/releases/download/26.3.2-3/Miniforge3-26.3.2-3-{platform}.sh
- source: miniforge
  platform: any
  glibc: 2.12
  url: https://github.com/conda-forge/miniforge/releases/download/24.3.0-0/Miniforge3-24.3.0-0-{platform}.sh
