# It compiles each kernel at first use, so the host keeps a toolkit. Its check leaves two of them in its cache.
package: flashinfer-python
prebuilt: true
compiles_at_first_use: true
versions: ">=0.5"
releases: [{version: 0.7.8, limits: {python: ">=3.11", cuda: ">=12.9"}, pins: {apache-tvm-ffi: ">=0.1.11"}}]
limits: {cuda: ">=12.6", capability: ">=7.5"}
imports: flashinfer
kernels:
  - name: flashinfer's rmsnorm and prefill
    module: flashinfer
    check: |
      import flashinfer

      values, weight = torch.randn(8, 128, device=device).half(), torch.randn(128, device=device).half()
      wanted = values.float() * (values.float().pow(2).mean(-1, keepdim=True) + 1e-6).rsqrt() * weight
      agree("rmsnorm", flashinfer.rmsnorm(values, weight, 1e-6), wanted, 2e-2)
      queries, keys, values = (torch.randn(64, 4, 128, device=device).half() for _ in range(3))
      scores = torch.einsum("qhd,khd->hqk", queries.float(), keys.float()) / 128**0.5
      wanted = torch.einsum("hqk,khd->qhd", scores.softmax(-1), values.float())
      agree("single_prefill_with_kv_cache", flashinfer.single_prefill_with_kv_cache(queries, keys, values), wanted, 2e-2)
