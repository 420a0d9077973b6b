# By itself it compiles each op at first use, in somebody's job, and skips in silence one that was asked for and can't be
# built. So both Adams are built, and each op's variable in package_options adds a module that the wheel must hold.
releases: [{version: 0.20.4}]
limits: {torch: ">=2.0"}
variables: {DS_BUILD_CPU_ADAM: "1", DS_ACCELERATOR: cpu}
with_cuda:
  variables: {DS_BUILD_FUSED_ADAM: "1", DS_ACCELERATOR: cuda}
switches: [DS_]
requires: [setuptools, wheel, packaging, psutil, py-cpuinfo, numpy]
headers: [cublas_v2.h, curand_kernel.h]
minutes: {cpu: 2, longest: 0.7}
imports: deepspeed
modules_by_variable:
  DS_BUILD_AIO: deepspeed.ops.aio.async_io_op
  DS_BUILD_CPU_ADAGRAD: deepspeed.ops.adagrad.cpu_adagrad_op
  DS_BUILD_CPU_ADAM: deepspeed.ops.adam.cpu_adam_op
  DS_BUILD_CPU_LION: deepspeed.ops.lion.cpu_lion_op
  DS_BUILD_DEEP_COMPILE: deepspeed.ops.dc_op
  DS_BUILD_EVOFORMER_ATTN: deepspeed.ops.evoformer_attn_op
  DS_BUILD_FP_QUANTIZER: deepspeed.ops.fp_quantizer.fp_quantizer_op
  DS_BUILD_FUSED_ADAM: deepspeed.ops.adam.fused_adam_op
  DS_BUILD_FUSED_LAMB: deepspeed.ops.lamb.fused_lamb_op
  DS_BUILD_FUSED_LION: deepspeed.ops.lion.fused_lion_op
  DS_BUILD_GDS: deepspeed.ops.gds.gds_op
  DS_BUILD_QUANTIZER: deepspeed.ops.quantizer.quantizer_op
  DS_BUILD_RANDOM_LTD: deepspeed.ops.random_ltd_op
  DS_BUILD_SPATIAL_INFERENCE: deepspeed.ops.spatial.spatial_inference_op
  DS_BUILD_STOCHASTIC_TRANSFORMER: deepspeed.ops.transformer.stochastic_transformer_op
  DS_BUILD_TRANSFORMER: deepspeed.ops.transformer.transformer_op
  DS_BUILD_TRANSFORMER_INFERENCE: deepspeed.ops.transformer.inference.transformer_inference_op
  DS_BUILD_UTILS: deepspeed.ops.utils_op
kernels:
  - name: DeepSpeed's FusedAdam
    module: deepspeed.ops.adam.fused_adam_op
    check: |
      from deepspeed.git_version_info import installed_ops
      from deepspeed.ops.adam import FusedAdam

      assert installed_ops["fused_adam"], "FusedAdam would be compiled at first use"
      ours = torch.nn.Parameter(torch.randn(1000, device=device))
      theirs = torch.nn.Parameter(ours.detach().clone())
      for parameter, kind in ((ours, FusedAdam), (theirs, torch.optim.AdamW)):
          optimizer = kind([parameter], lr=0.1, weight_decay=0.01)
          for _ in range(3):
              parameter.grad = parameter.detach() - 5
              optimizer.step()
      agree("FusedAdam", ours, theirs)
  - name: DeepSpeedCPUAdam
    module: deepspeed.ops.adam.cpu_adam_op
    on_cpu: true
    check: |
      from deepspeed.git_version_info import accelerator_name, installed_ops
      from deepspeed.accelerator import get_accelerator
      from deepspeed.ops.adam import DeepSpeedCPUAdam

      assert installed_ops["cpu_adam"], "DeepSpeedCPUAdam would be compiled at first use"
      # Where it sees no GPU, DeepSpeed passes over the ops that were built for one.
      if get_accelerator()._name == accelerator_name:
          ours = torch.nn.Parameter(torch.randn(1000))
          theirs = torch.nn.Parameter(ours.detach().clone())
          for parameter, kind in ((ours, DeepSpeedCPUAdam), (theirs, torch.optim.AdamW)):
              optimizer = kind([parameter], lr=0.1, weight_decay=0.01)
              for _ in range(3):
                  parameter.grad = parameter.detach() - 5
                  optimizer.step()
          agree("DeepSpeedCPUAdam", ours, theirs)
