# Its setup.py would download a wheel unless it is forced to build. In git, the CUDA module must be asked for.
releases: [{version: 2.3.2.post1, limits: {torch: ">=2.9"}, pins: {apache-tvm-ffi: "<=0.1.9", tilelang: "==0.1.8"}}, {version: 2.2.6.post3}]
limits: {python: ">=3.9", cuda: ">=11.6", capability: ">=7.5"}
variables: {MAMBA_FORCE_BUILD: "TRUE", MAMBA_KEEP_CUDA_BUILD: "TRUE"}
switches: [MAMBA_FORCE_, MAMBA_SKIP_]
gib_per_job: 1.5
minutes: {cpu: 11, longest: 1.8}
slow_first: [bwd]
imports: mamba_ssm
modules: [selective_scan_cuda]
kernels:
  - name: selective_scan_fn
    module: selective_scan_cuda
    check: |
      from mamba_ssm.ops.selective_scan_interface import selective_scan_fn

      values, steps = torch.randn(2, 8, 32, device=device), torch.rand(2, 8, 32, device=device)
      decay = -torch.rand(8, 4, device=device)
      into, out_of = torch.randn(2, 4, 32, device=device), torch.randn(2, 4, 32, device=device)
      state, wanted = torch.zeros(2, 8, 4, device=device), []
      for time in range(32):
          step = steps[:, :, time, None]
          state = state * (step * decay).exp() + step * values[:, :, time, None] * into[:, None, :, time]
          wanted.append((state * out_of[:, None, :, time]).sum(-1))
      agree("selective_scan_fn", selective_scan_fn(values, steps, decay, into, out_of), torch.stack(wanted, -1), 1e-3)
