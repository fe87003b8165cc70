#include "demos/learn/trace/cufft_plan.hpp"

#ifdef SPINDRIFT_HAS_CUDA

#include <optional>

#include "fft/cuda/cufft_transform.hpp"
#include "fft/cuda/libraries.hpp"
#include "fft/problem.hpp"

namespace spindrift::learn {
namespace {

namespace cuda = fft::cuda;

class CufftPlan final : public fft::Transform {
 public:
  CufftPlan(const Device& gpu, const fft::Problem& problem) : gpu_(gpu) {
    const CudaOptions lent{.context = gpu.cuda_context()};
    const std::filesystem::path folder = cuda::chosen_folder(lent);
    stream_.emplace(std::make_shared<const cuda::Context>(cuda::Driver(folder), lent, false),
                    gpu.cuda_stream());
    transform_ = cuda::plan_with_cufft(gpu.executor(), *stream_,
                                       cuda::Cufft(folder, gpu.info().driver_version), problem);
  }

  void run(const void* input, void* output) override { transform_->run(input, output); }

 private:
  Device gpu_;  // Owns the context and the stream.
  std::optional<cuda::Stream> stream_;
  std::unique_ptr<fft::Transform> transform_;
};

}  // namespace

std::unique_ptr<fft::Transform> inverse_by_cufft(const Device& gpu, const PlanOptions& options) {
  return std::make_unique<CufftPlan>(
      gpu, fft::make_problem(options, detail::PlanKind::complex, true, sizeof(float)));
}

}  // namespace spindrift::learn

#else

#include "spindrift/error.hpp"

std::unique_ptr<spindrift::fft::Transform> spindrift::learn::inverse_by_cufft(
    const Device& /*gpu*/, const PlanOptions& /*options*/) {
  throw Error(ErrorKind::unavailable, "This build has no cuFFT.", "Build with a CUDA toolkit.");
}

#endif
