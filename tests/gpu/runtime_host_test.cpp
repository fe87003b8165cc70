// A host that uses the CUDA runtime and cuFFT itself.

#include "fft/cuda/cufft.hpp"
#include "spindrift/sea.hpp"
#include "tests/gpu/on_gpu.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::test {
namespace {

/// libcudart, loaded rather than linked, so that the tests build with only what Spindrift needs.
class Runtime {
 public:
  static constexpr int copy_by_address = 4;

  explicit Runtime(fft::os::Library library) : library_(library) {}

  template <class... Arguments>
  void call(const char* name, Arguments... arguments) const {
    ASSERT_EQ(library_.find<int (*)(Arguments...)>(name)(arguments...), 0) << name;
  }

 private:
  fft::os::Library library_;
};

using RuntimeHost = OnGpu;

TEST_F(RuntimeHost, SharesItsMemoryAndStreamAndKeepsWorkingAfterwards) {
  const DeviceInfo info = Device({.backend = Backend::cuda}).info();
  std::string why;
  auto library = fft::cuda::open_toolkit_library(
      fft::cuda::chosen_folder({}), "libcudart.so." + std::to_string(info.nvrtc_version / 1000),
      why);
  if (!library) {
    ASSERT_FALSE(gpu_is_required()) << why;
    GTEST_SKIP() << "Needs the CUDA runtime. " << why;
  }
  const Runtime runtime(*library);
  const PlanOptions shape{.shape = {48, 128}};  // Ours runs on cuFFT too.
  const std::vector<Number> signal = noise<Number>(48 * 128, 1);
  const std::size_t bytes = signal.size() * sizeof(Number);
  Number* memory = nullptr;
  CUstream stream = nullptr;
  runtime.call("cudaMalloc", &memory, bytes);
  runtime.call("cudaStreamCreate", &stream);
  const std::vector<CUcontext> stack = context_stack(driver());

  const fft::cuda::Cufft cufft(fft::cuda::chosen_folder({}), info.driver_version);
  cufftHandle own_plan = 0;
  SPINDRIFT_CUFFT(cufft, cufftPlan2d, &own_plan, 48, 128, CUFFT_C2C);
  SPINDRIFT_CUFFT(cufft, cufftSetStream, own_plan, stream);
  const auto put = [&] {
    runtime.call("cudaMemcpy", memory, signal.data(), bytes, Runtime::copy_by_address);
  };
  const auto get = [&] {
    std::vector<Number> values(signal.size());
    runtime.call("cudaMemcpy", values.data(), memory, bytes, Runtime::copy_by_address);
    return values;
  };

  for (CUstream given : {stream, CUstream{}}) {
    const Device device({.backend = Backend::cuda, .cuda = {.stream = given}});
    const ComplexPlan<float> back(device, Direction::inverse, shape);
    Sea sea(device, {.resolution = 64});
    put();
    delay(stream);
    SPINDRIFT_CUFFT(cufft, cufftXtExec, own_plan, memory, memory, CUFFT_FORWARD);
    if (given == nullptr) {
      runtime.call("cudaStreamSynchronize", stream);
    }
    back.run_in_place(DeviceView<Number>(memory, signal.size()));
    EXPECT_LT(relative_error(get(), signal), 6e-7);
    EXPECT_GT(sea.resolved_height(), 1);
    EXPECT_EQ(context_stack(driver()), stack);
  }

  // All of Spindrift is gone, and the host's memory and plan are not.
  put();
  SPINDRIFT_CUFFT(cufft, cufftXtExec, own_plan, memory, memory, CUFFT_FORWARD);
  expect_transform_of(signal, shape, get());
  SPINDRIFT_CUFFT(cufft, cufftDestroy, own_plan);
  runtime.call("cudaFree", memory);
  runtime.call("cudaStreamDestroy", stream);
  runtime.call("cudaGetLastError");
  driver().check(driver().context_pop(nullptr));  // The runtime's, which later tests do not expect.
}

}  // namespace
}  // namespace spindrift::test
