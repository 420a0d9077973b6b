# PyPI's wheel has no compiled module, and would compile at first use. Its sdist compiles now.
versions: ">=1"
releases: [{version: 1.5.3}]
limits: {cuda: ">=11.7", capability: ">=7.0"}
switches: [BUILD_NO_CUDA]
gib_per_job: 2.5
minutes: {cpu: 10, longest: 1}
slow_first: [RasterizeToPixels]
imports: gsplat
modules: [gsplat.csrc]
kernels:
  - name: quat_scale_to_covar_preci
    module: gsplat.csrc
    check: |
      from gsplat import quat_scale_to_covar_preci

      # A turn about z by twice these angles.
      angles, scales = torch.rand(16, device=device), torch.rand(16, 3, device=device) + 0.5
      zeros, cosines, sines = torch.zeros_like(angles), (2 * angles).cos(), (2 * angles).sin()
      turns = torch.stack([cosines, -sines, zeros, sines, cosines, zeros, zeros, zeros, zeros + 1], -1).view(16, 3, 3)
      scaled = (turns * scales[:, None]).double()
      found, _ = quat_scale_to_covar_preci(torch.stack([angles.cos(), zeros, zeros, angles.sin()], -1), scales)
      agree("quat_scale_to_covar_preci", found, scaled @ scaled.transpose(1, 2))
