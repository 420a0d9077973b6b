# Its libraries for CUDA hold the CPU's code too, so with CUDA the separate copies of that are left out.
releases: [{version: 1.6.3}]
limits: {python: ">=3.8"}
with_cuda:
  variables: {FORCE_ONLY_CUDA: "1"}
  modules: [torch_cluster._knn_cuda, torch_cluster._radius_cuda, torch_cluster._fps_cuda]
switches: [FORCE_ONLY_, WITH_METIS, WITH_MTMETIS]
gib_per_job: 2.8
minutes: {cpu: 13, longest: 1}
imports: torch_cluster
kernels:
  - name: knn
    module: torch_cluster
    on_cpu: true
    check: |
      from torch_cluster import knn

      points, queries = torch.randn(64, 3, device=device), torch.randn(8, 3, device=device)
      found = knn(points, queries, 4)[1].view(8, 4).sort().values
      distances = (queries[:, None] - points).pow(2).sum(-1)
      agree("knn", found, distances.topk(4, largest=False).indices.sort().values)
