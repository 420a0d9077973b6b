#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

cudaError_t launch_axpy(float a, const float *x, const float *y, float *out, int64_t size, cudaStream_t stream);

torch::Tensor axpy(float a, torch::Tensor x, torch::Tensor y) {
  TORCH_CHECK(x.sizes() == y.sizes() && x.device() == y.device(), "x and y must have one shape and device");
  const c10::cuda::CUDAGuard guard(x.device());
  auto result = torch::empty_like(x);
  auto status = launch_axpy(a, x.data_ptr<float>(), y.data_ptr<float>(), result.data_ptr<float>(), x.numel(),
                            at::cuda::getCurrentCUDAStream());
  TORCH_CHECK(status == cudaSuccess, cudaGetErrorString(status));
  return result;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) { module.def("axpy", &axpy); }
