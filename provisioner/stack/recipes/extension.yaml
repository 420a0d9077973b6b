# The recipe of a package that has none. Every other recipe takes its defaults from it.
# A recipe's name is its file's, and each field is optional.
#
# package           the name of the distribution, if not the recipe's
# source            its upstream git URL
# ref               what `auto` builds, if not the default branch; {torch} and {torchvision} are the plan's versions
# submodules        whether to fetch them
# depth             how much history to fetch, if not all of it, from which many projects take their version
# prebuilt          true if its published wheels serve, so that listing its name starts no build
# version           what every ref calls itself; any other version is an unrelated package of the same name
# imports           the Python package that must import
# limits            PEP 440 ranges for `torch`, `python`, `cuda` and the GPUs' compute `capability`
# options           the flags for its setup.py, unless others are asked for
# variables         environment variables for its build
# architectures     for a build that ignores TORCH_CUDA_ARCH_LIST: its `variable`, `format` (8.0 or 80) and `separator`
# requires          Python packages that its build needs and does not declare
# switches          the prefixes of variables that would change the build, and so are not taken from the login
# gib_per_job       the memory of one compiler on its heaviest file
# slow_first        parts of the names of its slowest CUDA sources, which are started first
# headers           those of the toolkit's libraries that it is sure to include, which are tried before the build
# modules           the compiled modules that its wheel must hold
# optional_modules  modules that `verify` tries to import, for its hook to judge
# kernels           each with its `name`, the compiled `module` that holds it, and a `check`: Python that runs on each
#                   GPU with `torch`, `device` and `agree(name, found, wanted)`, which compares two tensors
# hook              for what data can't say: a module in both stack/hooks/ and builder/hooks/
# playbook          the shipped playbook that builds it
# set_by            the variables that set its `source`, `ref`, `options` and each of its features
submodules: true
requires: [setuptools, wheel, packaging]
switches: [USE_]
gib_per_job: 2.5
playbook: extension
set_by: {source: extension_repo, ref: extension_ref, options: extension_flags}
