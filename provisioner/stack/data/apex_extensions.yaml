# apex's build flags. Checked 2026-12. Source: its setup.py.
#
# modules     what every ref makes of the flag; a ref may make more
# submodules  it needs apex's git submodules, which are large
# requires    other flags, without whose modules it does not import
- {name: cpp_ext, modules: [apex_C]}
- {name: cuda_ext, modules: [amp_C, syncbn, fused_layer_norm_cuda]}
- {name: bnp, modules: [bnp]}
- {name: cudnn_gbn, modules: [cudnn_gbn_lib], submodules: true}
- {name: deprecated_fused_adam, modules: [fused_adam_cuda]}
- {name: deprecated_fused_lamb, modules: [fused_lamb_cuda]}
- {name: distributed_adam, modules: [distributed_adam_cuda]}
- {name: distributed_lamb, modules: [distributed_lamb_cuda]}
- {name: fast_bottleneck, modules: [fast_bottleneck], submodules: true, requires: [peer_memory, nccl_p2p]}
- {name: fast_layer_norm, modules: [fast_layer_norm]}
- {name: fast_multihead_attn, modules: [fast_multihead_attn], submodules: true}
- {name: fmha, modules: [fmhalib]}
- {name: focal_loss, modules: [focal_loss_cuda]}
- {name: fused_conv_bias_relu, modules: [fused_conv_bias_relu], submodules: true}
- {name: gpu_direct_storage, modules: [_apex_gpu_direct_storage]}
- {name: group_norm, modules: [group_norm_cuda]}
- {name: index_mul_2d, modules: [fused_index_mul_2d]}
- {name: nccl_allocator, modules: [_apex_nccl_allocator]}
- {name: nccl_p2p, modules: [nccl_p2p_cuda]}
- {name: peer_memory, modules: [peer_memory_cuda]}
- {name: permutation_search, modules: [permutation_search_cuda]}
- {name: transducer, modules: [transducer_joint_cuda, transducer_loss_cuda]}
- {name: xentropy, modules: [xentropy_cuda]}
