#include "fft/cuda/staged_transform.hpp"

#include <cstdint>
#include <type_traits>
#include <utility>

#include "fft/cuda/nvrtc.hpp"
#include "fft/kernels/restage.hpp"

namespace spindrift::fft::cuda {
namespace {

template <class T>
class StagedTransform final : public Transform {
 public:
  StagedTransform(const std::shared_ptr<Executor>& executor, const Problem& problem,
                  std::unique_ptr<CoreTransform> core)
      : executor_(executor),
        problem_(problem),
        input_{core_of(problem).input},
        output_{core_of(problem).output},
        restage_(executor->make_for_each({restage_source(std::is_same_v<T, double>), nullptr})),
        core_(std::move(core)) {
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
    const auto scale = static_cast<T>(core_->scales() ? 1 : problem_.scale);
    const T late_scale = copy_in ? 1 : scale;
    if (copy_in) {
      restage(input, problem_.input, from, input_.layout, scale, problem_.output.real);
    }
    core_->run(from, to);
    if (copy_out || late_scale != 1) {
      restage(to, output_.layout, output, problem_.output, late_scale, false);
    }
  }

 private:
  /// One side as the core sees it.
  struct Side {
    ArrayLayout layout;
    DeviceMemory scratch{};
  };

  static bool usable(const void* address, const Side& side, const ArrayLayout& given) {
    return side.layout == given &&
           reinterpret_cast<std::uintptr_t>(address) % sizeof(Complex<T>) == 0;
  }

  void* scratch(Side& side) {
    if (side.scratch.bytes() == 0) {
      side.scratch = DeviceMemory(executor_, problem_.extent(side.layout),
                                  problem_.element_bytes(side.layout));
    }
    return side.scratch.address();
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
  std::unique_ptr<CoreTransform> core_;
};

}  // namespace

Problem core_of(const Problem& problem) {
  Problem core = problem;
  if (problem.input.real || problem.output.real) {
    core.input = problem.packed(problem.input);
    core.output = problem.packed(problem.output);
  }
  return core;
}

std::unique_ptr<Transform> staged(const std::shared_ptr<Executor>& executor, const Problem& problem,
                                  std::unique_ptr<CoreTransform> core) {
  if (problem.scalar_bytes == sizeof(float)) {
    return std::make_unique<StagedTransform<float>>(executor, problem, std::move(core));
  }
  return std::make_unique<StagedTransform<double>>(executor, problem, std::move(core));
}

}  // namespace spindrift::fft::cuda
