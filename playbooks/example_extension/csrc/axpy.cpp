#include <torch/extension.h>

torch::Tensor axpy(float a, torch::Tensor x, torch::Tensor y) {
  TORCH_CHECK(x.sizes() == y.sizes(), "x and y must have one shape");
  auto result = torch::empty_like(x);
  const float *xs = x.data_ptr<float>(), *ys = y.data_ptr<float>();
  float *out = result.data_ptr<float>();
  for (int64_t i = 0, size = x.numel(); i < size; ++i) out[i] = a * xs[i] + ys[i];
  return result;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) { module.def("axpy", &axpy); }
