#include "fft/cuda/cufft_transform.hpp"

#include <array>

namespace spindrift::fft::cuda {
namespace {

/// Owns a cufftHandle. Every use has its context current, whatever the thread had.
class CufftHandle {
 public:
  CufftHandle(const Stream& stream, const Cufft& cufft) : stream_(stream), cufft_(cufft) {
    guarded([&] { SPINDRIFT_CUFFT(cufft_, cufftCreate, &handle_); });
  }
  CufftHandle(const CufftHandle&) = delete;
  CufftHandle& operator=(const CufftHandle&) = delete;
  ~CufftHandle() {
    stream_.wait_quietly();
    stream_.context()->quietly([&] { SPINDRIFT_CUFFT_RAW(cufft_, cufftDestroy, handle_); });
  }

  /// Calls use(cufft, handle).
  template <class Use>
  void use(Use use) const {
    guarded([&] { use(cufft_, handle_); });
  }

 private:
  template <class Work>
  void guarded(Work work) const {
    const Context::Scope scope(*stream_.context());
    try {
      work();
    } catch (const Error&) {
      // cuFFT reports a lost device as a failure of its own. The driver knows the first cause.
      stream_.wait();
      throw;
    }
  }

  const Stream& stream_;
  Cufft cufft_;
  cufftHandle handle_ = 0;
};

class CufftTransform final : public CoreTransform {
 public:
  CufftTransform(std::shared_ptr<Executor> executor, const Stream& stream, const Cufft& cufft,
                 const Problem& problem)
      : executor_(std::move(executor)),
        problem_(problem),
        execute_(cufft.library().find<decltype(&cufftXtExec)>("cufftXtExec")),
        handle_(stream, cufft) {
    plan(stream);
  }

  [[nodiscard]] bool scales() const override { return false; }

  void run(const void* input, void* output) override {
    handle_.use([&](const Cufft& /*cufft*/, cufftHandle handle) {
      Cufft::check(execute_(handle, const_cast<void*>(input), output,
                            problem_.inverse ? CUFFT_INVERSE : CUFFT_FORWARD),
                   "cufftXtExec");
    });
  }

 private:
  [[nodiscard]] cufftType type() const {
    const bool single = problem_.scalar_bytes == sizeof(float);
    if (problem_.input.real) {
      return single ? CUFFT_R2C : CUFFT_D2Z;
    }
    if (problem_.output.real) {
      return single ? CUFFT_C2R : CUFFT_Z2D;
    }
    return single ? CUFFT_C2C : CUFFT_Z2Z;
  }

  void plan(const Stream& stream) {
    const ArrayLayout& in = problem_.input;
    const ArrayLayout& out = problem_.output;
    std::array shape{problem_.depth, problem_.height, problem_.width};
    std::array in_shape{problem_.depth, problem_.height, in.row_stride};
    std::array out_shape{problem_.depth, problem_.height, out.row_stride};
    const int skipped = problem_.depth > 1 ? 0 : 1 + (problem_.height > 1 ? 0 : 1);
    const bool packed = in == problem_.packed(in) && out == problem_.packed(out);
    handle_.use([&](const Cufft& cufft, cufftHandle handle) {
      // The work area is ours, so that it counts towards the device's memory.
      std::size_t work_bytes = 0;
      SPINDRIFT_CUFFT(cufft, cufftSetAutoAllocation, handle, 0);
      SPINDRIFT_CUFFT(cufft, cufftMakePlanMany, handle, 3 - skipped, &shape.at(skipped),
                      packed ? nullptr : &in_shape.at(skipped), 1, in.batch_stride,
                      packed ? nullptr : &out_shape.at(skipped), 1, out.batch_stride, type(),
                      problem_.batch, &work_bytes);
      work_area_ = DeviceMemory(executor_, work_bytes, 1);
      if (work_bytes > 0) {
        SPINDRIFT_CUFFT(cufft, cufftSetWorkArea, handle, work_area_.address());
      }
      SPINDRIFT_CUFFT(cufft, cufftSetStream, handle, stream.get());
    });
  }

  std::shared_ptr<Executor> executor_;
  Problem problem_;
  decltype(&cufftXtExec) execute_;
  DeviceMemory work_area_;
  CufftHandle handle_;
};

}  // namespace

std::unique_ptr<CoreTransform> plan_with_cufft(const std::shared_ptr<Executor>& executor,
                                               const Stream& stream, const Cufft& cufft,
                                               const Problem& problem) {
  return std::make_unique<CufftTransform>(executor, stream, cufft, problem);
}

}  // namespace spindrift::fft::cuda
