#include "fft/cpu/cpu_transform.hpp"

#include <array>
#include <vector>

namespace spindrift::fft::cpu {
namespace {

enum Axis { along_width, along_height, along_depth };

LineKind kind_of(const Problem& problem) {
  if (problem.input.real) {
    return LineKind::real_to_complex;
  }
  return problem.output.real ? LineKind::complex_to_real : LineKind::complex;
}

/// The transforms along one axis, from one layout into another.
Lines lines_along(Axis axis, const Problem& problem, const ArrayLayout& from,
                  const ArrayLayout& to) {
  const auto places = [&](const ArrayLayout& layout) {
    const Int64 row = Int64{layout.row_stride} * layout.words();
    const std::array<Int64, 3> steps{2, row, row * problem.height};
    return LinePlaces{steps.at(axis),
                      {steps.at(axis == along_width ? 1 : 0), steps.at(axis == along_depth ? 1 : 2),
                       Int64{layout.batch_stride} * layout.words()}};
  };
  const std::array lengths{axis == along_width ? problem.width : from.width, problem.height,
                           problem.depth};
  const LineKind kind = axis == along_width ? kind_of(problem) : LineKind::complex;
  return {.kind = kind,
          .length = lengths.at(axis),
          .inverse = problem.inverse && kind == LineKind::complex,
          .scale = axis == along_width ? problem.scale : 1,
          .counts = {lengths.at(axis == along_width ? 1 : 0),
                     lengths.at(axis == along_depth ? 1 : 2), problem.batch},
          .from = places(from),
          .to = places(to)};
}

/// A step for each axis. The real axis comes first going forward and last going back; in the second
/// case the steps before it work in memory of their own, since the output is too small for them.
template <class T>
class CpuTransform final : public Transform {
 public:
  CpuTransform(const Machine& machine, const Problem& problem) {
    std::vector<Axis> axes;
    if (problem.height > 1) {
      axes.push_back(along_height);
    }
    if (problem.depth > 1) {
      axes.push_back(along_depth);
    }
    axes.insert(problem.output.real ? axes.end() : axes.begin(), along_width);

    const bool own_memory = problem.output.real && axes.size() > 1;
    const ArrayLayout between = own_memory ? problem.packed(problem.input) : problem.output;
    if (own_memory) {
      between_ = DeviceMemory(machine.executor, problem.extent(between), sizeof(Complex<T>));
    }
    for (const Axis axis : axes) {
      steps_.push_back(make_step<T>(
          machine, lines_along(axis, problem, axis == axes.front() ? problem.input : between,
                               axis == axes.back() ? problem.output : between)));
    }
  }

  void run(const void* input, void* output) override {
    void* between = between_.bytes() > 0 ? between_.address() : output;
    for (const std::unique_ptr<Step<T>>& step : steps_) {
      step->run(static_cast<const T*>(step == steps_.front() ? input : between),
                static_cast<T*>(step == steps_.back() ? output : between));
    }
  }

 private:
  DeviceMemory between_;
  std::vector<std::unique_ptr<Step<T>>> steps_;
};

}  // namespace

std::unique_ptr<Transform> make_transform(const Machine& machine, const Problem& problem) {
  if (problem.scalar_bytes == sizeof(float)) {
    return std::make_unique<CpuTransform<float>>(machine, problem);
  }
  return std::make_unique<CpuTransform<double>>(machine, problem);
}

}  // namespace spindrift::fft::cpu
