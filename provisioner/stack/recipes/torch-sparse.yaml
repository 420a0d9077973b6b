# Its libraries for CUDA hold the CPU's code too, so with CUDA the separate copies of that are left out.
releases: [{version: 0.6.18}]
needs: [torch-scatter] # it imports that, and does not say so
limits: {python: ">=3.8"}
with_cuda:
  variables: {FORCE_ONLY_CUDA: "1"}
  modules: [torch_sparse._spmm_cuda, torch_sparse._convert_cuda]
switches: [FORCE_ONLY_, WITH_METIS, WITH_MTMETIS]
gib_per_job: 2.8
minutes: {cpu: 13, longest: 1}
imports: torch_sparse
kernels:
  - name: SparseTensor's product
    module: torch_sparse
    on_cpu: true
    check: |
      from torch_sparse import SparseTensor

      matrix, values = torch.randn(16, 16, device=device).relu(), torch.randn(16, 8, device=device)
      agree("SparseTensor's product", SparseTensor.from_dense(matrix) @ values, matrix.double() @ values.double())
