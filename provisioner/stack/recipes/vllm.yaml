# Each release pins one torch, and its wheel is built for PyPI's CUDA of that torch. Its build needs Rust and GitHub.
prebuilt: true
releases:
  - {version: 0.36.0, limits: {torch: "==2.14.0", python: ">=3.11,<3.15", cuda: ">=13"}, pins: {apache-tvm-ffi: ">=0.1.11"}}
  - {version: 0.29.0, limits: {torch: "==2.13.0", python: ">=3.10,<3.15", cuda: ">=13"}, pins: {apache-tvm-ffi: "==0.1.11"}}
  - {version: 0.26.0, limits: {torch: "==2.11.0", python: ">=3.10,<3.15", cuda: ">=13"}, pins: {apache-tvm-ffi: "==0.1.10"}}
  - {version: 0.19.1, limits: {torch: "==2.10.0", python: ">=3.10,<3.14", cuda: "==12.*"}}
  - {version: 0.16.0, limits: {torch: "==2.9.1", python: ">=3.10,<3.14", cuda: "==12.*"}}
  - {version: 0.13.0, limits: {torch: "==2.9.0", python: ">=3.10,<3.14", cuda: "==12.*"}}
  - {version: 0.11.0, limits: {torch: "==2.8.0", python: ">=3.9,<3.14", cuda: "==12.*"}}
  - {version: 0.10.1.1, limits: {torch: "==2.7.1", python: ">=3.9,<3.13", cuda: "==12.*"}}
  - {version: 0.9.2, limits: {torch: "==2.7.0", python: ">=3.9,<3.13", cuda: "==12.*"}}
  - {version: 0.8.5, limits: {torch: "==2.6.0", python: ">=3.9,<3.13", cuda: "==12.*"}}
  - {version: 0.7.3, limits: {torch: "==2.5.1", python: ">=3.9", cuda: "==12.*"}}
limits: {cuda: ">=12", capability: ">=7.0"}
# Its other libraries are each for some GPUs only.
libraries: vllm/_C*.so
loads_own_modules: true
imports: vllm
kernels:
  - name: vllm's rms_norm
    module: vllm
    check: |
      from vllm import _custom_ops

      values, weight = torch.randn(8, 128, device=device), torch.randn(128, device=device)
      found = torch.empty_like(values)
      _custom_ops.rms_norm(found, values, weight, 1e-6)
      agree("rms_norm", found, values * (values.pow(2).mean(-1, keepdim=True) + 1e-6).rsqrt() * weight)
