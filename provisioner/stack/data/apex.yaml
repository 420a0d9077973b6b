# Families of apex refs, in the order that `auto` tries them. Checked 2026-12.
# apex publishes no matrix: these come from its setup.py and history, and from its issues 802, 914, 1532, 1535, 1735
# and 1897.
#
# ref           what `auto` builds; also: other refs with the same limits
# torch         the oldest that it runs on; tested_from warns below a version; last_torch is the newest that it imports on
# last_cuda_ext the newest torch that its cuda_ext compiles with
# last_cuda     the newest CUDA for cuda_ext: these refs ask nvcc for compute_70, which CUDA 13 dropped
# lacks         the extensions that no ref of the family has
- {ref: master, also: [main, HEAD, 26.09], torch: 2.3, tested_from: 2.6, python: 3.10,
   lacks: [fmha, fast_multihead_attn, gpu_direct_storage]}
- {ref: 25.04, also: [25.01, 25.02, 25.03, 25.05, e13873debc4699d39c6861074b9a3b2a02327f92],
   torch: 2.3, last_cuda: 12.9, amp: true}
- {ref: 25.08, also: [25.07], torch: 2.3, last_cuda: 12.9}
- {ref: 25.09, torch: 2.3, python: 3.10, last_cuda: 12.9}
- {ref: becbb77cea4cb54f2929f7c938a0a6f7dd1fdc39, torch: 2.3, tested_from: 2.6, python: 3.10}
- {ref: 24.04.01, also: [23.11, 23.12, 24.01, 24.02, 24.03, 24.04, 24.05, 24.06, 24.07, 24.08, 24.09, 24.10, 24.11],
   torch: 2.1, last_cuda_ext: 2.5, last_cuda: 12.9, amp: true}
- {ref: 23.08, also: [23.05, 23.06, 23.07, 23.09, 23.10], torch: 1.10, last_cuda_ext: 2.5, last_cuda: 12.9, amp: true,
   lacks: [gpu_direct_storage, nccl_allocator]}
- {ref: 9263bc8c6c16555bd55dd759f1a1b8c0cd187d10, also: [22.04-dev, 22.03], torch: 1.5, last_torch: 1.13, amp: true,
   lacks: [cudnn_gbn, gpu_direct_storage, group_norm, index_mul_2d, nccl_allocator]}
- {ref: f3a960f80244cf9e80558ab30f7f7e8cbf03c0a0, torch: 1.1, last_torch: 1.7, amp: true,
   lacks: [cudnn_gbn, distributed_adam, distributed_lamb, fast_bottleneck, fast_layer_norm, fmha, focal_loss,
           fused_conv_bias_relu, gpu_direct_storage, group_norm, index_mul_2d, nccl_allocator, nccl_p2p, peer_memory,
           permutation_search, transducer]}
