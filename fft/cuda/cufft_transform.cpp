#include "fft/cuda/cufft_transform.hpp"

#include <array>
#include <type_traits>

#include "fft/kernels/restage.hpp"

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

/// cuFFT where it is safe, and a copy through memory of our own on each side where it is not: for a
/// pointer that it finds misaligned, for real arrays with gaps, and for the input of a
/// complex-to-real transform, which it overwrites.
template <class T>
class CufftTransform final : public Transform {
 public:
  CufftTransform(const std::shared_ptr<Executor>& executor, const Stream& stream,
                 const Cufft& cufft, const Problem& problem)
      : executor_(executor),
        problem_(problem),
        input_(side_for(problem.input)),
        output_(side_for(problem.output)),
        restage_(executor->make_for_each({restage_source(), nullptr})),
        execute_(cufft.library().find<decltype(&cufftXtExec)>("cufftXtExec")),
        handle_(stream, cufft) {
    plan(stream);
    if (problem.output.real || input_.layout != problem.input) {
      scratch(input_);
    }
    if (output_.layout != problem.output) {
      scratch(output_);
    }
  }

  void run(const void* input, void* output) override {
    const bool real = problem_.input.real || problem_.output.real;
    const bool copy_in =
        problem_.output.real || (real && input == output) || !usable(input, input_, problem_.input);
    const bool copy_out = !usable(output, output_, problem_.output);
    void* from = copy_in ? scratch(input_) : const_cast<void*>(input);
    void* to = copy_out ? scratch(output_) : output;

    // The scale rides with a copy if there is one.
    const auto scale = static_cast<T>(problem_.scale);
    const T late_scale = copy_in ? 1 : scale;
    if (copy_in) {
      restage(input, problem_.input, from, input_.layout, scale, problem_.output.real);
    }
    handle_.use([&](const Cufft& /*cufft*/, cufftHandle handle) {
      Cufft::check(execute_(handle, from, to, problem_.inverse ? CUFFT_INVERSE : CUFFT_FORWARD),
                   "cufftXtExec");
    });
    if (copy_out || late_scale != 1) {
      restage(to, output_.layout, output, problem_.output, late_scale, false);
    }
  }

 private:
  /// One side as cuFFT sees it.
  struct Side {
    ArrayLayout layout;
    DeviceMemory scratch{};
  };

  static KernelSource restage_source() {
    return {std::is_same_v<T, float> ? "spindrift::fft::Restage<float>"
                                     : "spindrift::fft::Restage<double>",
            "fft/kernels/restage.hpp", nullptr};
  }

  [[nodiscard]] Side side_for(const ArrayLayout& given) const {
    return {problem_.input.real || problem_.output.real ? problem_.packed(given) : given};
  }

  static bool usable(const void* address, const Side& side, const ArrayLayout& given) {
    return side.layout == given && device_pointer(address) % sizeof(Complex<T>) == 0;
  }

  void* scratch(Side& side) {
    if (side.scratch.bytes() == 0) {
      side.scratch = DeviceMemory(executor_, problem_.extent(side.layout),
                                  problem_.element_bytes(side.layout));
    }
    return side.scratch.address();
  }

  [[nodiscard]] cufftType type() const {
    constexpr bool single = std::is_same_v<T, float>;
    if (problem_.input.real) {
      return single ? CUFFT_R2C : CUFFT_D2Z;
    }
    if (problem_.output.real) {
      return single ? CUFFT_C2R : CUFFT_Z2D;
    }
    return single ? CUFFT_C2C : CUFFT_Z2Z;
  }

  void plan(const Stream& stream) {
    const ArrayLayout& in = input_.layout;
    const ArrayLayout& out = output_.layout;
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

  void restage(const void* from, const ArrayLayout& from_layout, void* to,
               const ArrayLayout& to_layout, T scale, bool make_hermitian) const {
    const auto side = [](const void* data, const ArrayLayout& layout) {
      const unsigned words = layout.words();
      return typename Restage<T>::Side{static_cast<T*>(const_cast<void*>(data)),
                                       words * layout.row_stride, words * layout.batch_stride};
    };
    const unsigned row_words = static_cast<unsigned>(to_layout.width) * to_layout.words();
    const Restage<T> body{.from = side(from, from_layout),
                          .to = side(to, to_layout),
                          .row_words = row_words,
                          .height = static_cast<unsigned>(problem_.height),
                          .depth = static_cast<unsigned>(problem_.depth),
                          .scale = scale,
                          .real_width = make_hermitian ? static_cast<unsigned>(problem_.width) : 0,
                          .words = row_words * problem_.rows() * problem_.batch};
    restage_->run(&body, {static_cast<int>(body.cells()), 1, 1});
  }

  std::shared_ptr<Executor> executor_;
  Problem problem_;
  Side input_;
  Side output_;
  std::unique_ptr<Kernel> restage_;
  decltype(&cufftXtExec) execute_;
  DeviceMemory work_area_;
  CufftHandle handle_;
};

}  // namespace

std::unique_ptr<Transform> plan_with_cufft(const std::shared_ptr<Executor>& executor,
                                           const Stream& stream, const Cufft& cufft,
                                           const Problem& problem) {
  if (problem.scalar_bytes == sizeof(float)) {
    return std::make_unique<CufftTransform<float>>(executor, stream, cufft, problem);
  }
  return std::make_unique<CufftTransform<double>>(executor, stream, cufft, problem);
}

}  // namespace spindrift::fft::cuda
