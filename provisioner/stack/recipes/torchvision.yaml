# torchvision, for a torch that was built from source.
source: https://github.com/pytorch/vision
ref: v{torchvision}
submodules: false
depth: 1
prebuilt: true
modules: [torchvision._C]
playbook: pytorch-source
set_by: {source: torchvision_repo, ref: torchvision_ref}
