# apex's build flags. Checked 2026-12. Source: its setup.py.
#
# modules     what every ref makes of the flag; a ref may make more
# submodules  it needs apex's git submodules, which are large
# requires    other flags, without whose modules it does not import
# cuda        the oldest toolkit; capability is the oldest GPU
# libraries   the oldest cuDNN or NCCL, below which setup.py skips it in silence; torch is the first whose wheels bring that
- {name: cpp_ext, modules: [apex_C]}
- {name: cuda_ext, modules: [amp_C, syncbn, fused_layer_norm_cuda]}
- {name: bnp, modules: [bnp]}
- {name: cudnn_gbn, modules: [cudnn_gbn_lib], submodules: true, libraries: {cudnn: 8.5}, torch: 1.13}
- {name: deprecated_fused_adam, modules: [fused_adam_cuda]}
- {name: deprecated_fused_lamb, modules: [fused_lamb_cuda]}
- {name: distributed_adam, modules: [distributed_adam_cuda]}
- {name: distributed_lamb, modules: [distributed_lamb_cuda]}
- {name: fast_bottleneck, modules: [fast_bottleneck], submodules: true, requires: [peer_memory, nccl_p2p],
   libraries: {cudnn: 8.4}, torch: 1.13}
- {name: fast_layer_norm, modules: [fast_layer_norm], cuda: 11.0}
- {name: fast_multihead_attn, modules: [fast_multihead_attn], submodules: true}
- {name: fmha, modules: [fmhalib], cuda: 11.0, capability: 8.0}
- {name: focal_loss, modules: [focal_loss_cuda]}
- {name: fused_conv_bias_relu, modules: [fused_conv_bias_relu], submodules: true,
   libraries: {cudnn: 8.4}, torch: 1.13}
- {name: gpu_direct_storage, modules: [_apex_gpu_direct_storage], cuda: 11.4}
- {name: group_norm, modules: [group_norm_cuda]}
- {name: index_mul_2d, modules: [fused_index_mul_2d]}
- {name: nccl_allocator, modules: [_apex_nccl_allocator], libraries: {nccl: 2.19}, torch: 2.2}
- {name: nccl_p2p, modules: [nccl_p2p_cuda], libraries: {nccl: 2.10.3}, torch: 2.0}
- {name: peer_memory, modules: [peer_memory_cuda]}
- {name: permutation_search, modules: [permutation_search_cuda]}
- {name: transducer, modules: [transducer_joint_cuda, transducer_loss_cuda]}
- {name: xentropy, modules: [xentropy_cuda]}
