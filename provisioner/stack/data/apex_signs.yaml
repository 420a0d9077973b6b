# What a checkout of apex shows of its own needs, for forks and for refs that apex.yaml does not list. Checked 2026-12,
# against the refs of that table.
#
# file, text  the sign is there if the file matches this pattern; name says it in words
# extension   it matters only when this is built
# The limits are those of apex.yaml.
- {name: its setup.py has a union annotation, file: setup.py, text: '(?m)^\w+: \w+ \| None', python: 3.10}
- {name: it imports torch._six, file: apex/amp/_initialize.py, text: '(?m)^from torch\._six', last_torch: 1.13}
- {name: it calls mutable_data_ptr, file: csrc/update_scale_hysteresis.cu, text: mutable_data_ptr, extension: cuda_ext,
   torch: 2.1}
- {name: its mlp.cpp dispatches on type(), file: csrc/mlp.cpp, text: 'HALF\(inputs\[0\]\.type\(\)', extension: cuda_ext,
   last_cuda_ext: 2.5}
- {name: it asks nvcc for compute_70, file: setup.py, extension: cuda_ext, last_cuda: 12.9,
   text: '(?s)arch=compute_70.{0,1200}fused_weight_gradient_mlp_cuda'}
