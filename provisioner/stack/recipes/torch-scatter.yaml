# Its libraries for CUDA hold the CPU's code too, so with CUDA the separate copies of that are left out.
releases: [{version: 2.1.2}]
limits: {python: ">=3.8"}
with_cuda:
  variables: {FORCE_ONLY_CUDA: "1"}
  modules: [torch_scatter._scatter_cuda, torch_scatter._segment_csr_cuda, torch_scatter._segment_coo_cuda]
switches: [FORCE_ONLY_, WITH_METIS, WITH_MTMETIS]
gib_per_job: 2.8
minutes: {cpu: 7, longest: 1.7}
imports: torch_scatter
kernels:
  - name: scatter_max and segment_csr
    module: torch_scatter
    on_cpu: true
    check: |
      # Not scatter_add, which is plain torch.
      from torch_scatter import scatter_max, segment_csr

      values = torch.randn(64, device=device)
      wanted = values.view(8, 8).max(1).values
      agree("scatter_max", scatter_max(values, torch.arange(64, device=device) // 8)[0], wanted)
      agree("segment_csr", segment_csr(values, torch.arange(0, 65, 8, device=device), reduce="max"), wanted)
