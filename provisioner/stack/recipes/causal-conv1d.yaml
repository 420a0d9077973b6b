# Its setup.py would download a wheel unless it is forced to build. One of its four sources takes nearly all the time.
releases: [{version: 1.7.0}]
limits: {python: ">=3.9", cuda: ">=11.6", capability: ">=7.5"}
variables: {CAUSAL_CONV1D_FORCE_BUILD: "TRUE"}
switches: [CAUSAL_CONV1D_]
gib_per_job: 3.5
slow_first: [bwd]
minutes: {cpu: 6, longest: 2.5}
split_compile: true
imports: causal_conv1d
modules: [causal_conv1d_cuda]
kernels:
  - name: causal_conv1d_fn
    module: causal_conv1d_cuda
    check: |
      from causal_conv1d import causal_conv1d_fn

      values, weight = torch.randn(2, 16, 64, device=device), torch.randn(16, 4, device=device)
      # On the CPU, since a GPU's convolution may round to TF32.
      wanted = torch.nn.functional.conv1d(values.cpu(), weight.cpu().unsqueeze(1), padding=3, groups=16)[..., :64]
      agree("causal_conv1d_fn", causal_conv1d_fn(values, weight), wanted)
