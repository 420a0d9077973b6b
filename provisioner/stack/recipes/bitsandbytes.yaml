# One wheel has a library for each CUDA, and it imports even where none of them loads.
prebuilt: true
versions: ">=0.43"
releases: [{version: 0.51.0, limits: {torch: ">=2.6,<3", python: ">=3.10"}}, {version: 0.45.5, limits: {torch: ">=2.0,<3"}}]
libraries: bitsandbytes/libbitsandbytes_cuda{cuda}*.so
imports: bitsandbytes
kernels:
  - name: quantize_blockwise
    module: bitsandbytes
    check: |
      from bitsandbytes.functional import dequantize_blockwise, quantize_blockwise

      values = torch.randn(64, 4096, device=device)
      agree("quantize_blockwise", dequantize_blockwise(*quantize_blockwise(values)), values, 2e-2)
