#include "fft/cuda/pass_transform.hpp"

#include <fmt/format.h>

#include "fft/kernels/plain.hpp"
#include "fft/pass.hpp"
#include "fft/together.hpp"

namespace spindrift::fft::cuda {
namespace {

/// Smaller transforms are all launch time, and not worth a compilation.
constexpr int fewest_elements = 1 << 18;
constexpr int shortest_side = 128;
constexpr int most_batches = 65'535;  // The height of a grid.
/// Taller columns go two to a thread.
constexpr int tallest_single = 1024;
constexpr int values_a_sector = 4;

class PassTransform final : public CoreTransform {
 public:
  PassTransform(Executor& executor, const Problem& problem, const PassShape& rows,
                const PassShape& columns)
      : problem_(problem),
        channels_(columns.channels),
        kernels_(made_together<Kernels>(
            [&] { return make(executor, fmt::format("PlainRows<{}>", problem.inverse), rows); },
            [&] {
              return make(executor, fmt::format("PlainColumns<{}, {}>", problem.inverse, channels_),
                          columns);
            })) {}

  [[nodiscard]] std::size_t alignment() const override {
    return channels_ * sizeof(Complex<float>);
  }
  [[nodiscard]] bool scales() const override { return true; }

  void run(const void* input, void* output) override {
    PlainArguments hooks{array(input, problem_.input), array(output, problem_.output),
                         problem_.height, static_cast<float>(problem_.scale)};
    kernels_.rows->run(&hooks, {hooks.count, problem_.batch, 1});
    hooks.count = problem_.width / channels_;
    kernels_.columns->run(&hooks, {hooks.count, problem_.batch, 1});
  }

 private:
  struct Kernels {
    std::unique_ptr<Kernel> rows;
    std::unique_ptr<Kernel> columns;
  };

  static std::unique_ptr<Kernel> make(Executor& executor, const std::string& hooks,
                                      const PassShape& shape) {
    const std::string type = "spindrift::fft::" + hooks;
    return executor.make_pass({{type, "fft/kernels/plain.hpp", nullptr}, nullptr}, shape);
  }

  static PlainArray array(const void* data, const ArrayLayout& layout) {
    return {static_cast<Complex<float>*>(const_cast<void*>(data)), layout.row_stride,
            layout.batch_stride};
  }

  Problem problem_;
  int channels_;
  Kernels kernels_;
};

bool is_side(int length) { return length >= shortest_side && is_pass_length(length); }

}  // namespace

std::unique_ptr<CoreTransform> plan_with_passes(Executor& executor, const GpuLimits& limits,
                                                const Problem& problem) {
  if (problem.scalar_bytes != sizeof(float) || problem.input.real || problem.output.real ||
      problem.depth > 1 || !is_side(problem.width) || !is_side(problem.height) ||
      problem.batch > most_batches ||
      problem.extent(problem.packed(problem.input)) < fewest_elements) {
    return nullptr;
  }
  const ArrayLayout& output = problem.output;
  const bool even =
      output.width % 2 == 0 && output.row_stride % 2 == 0 && output.batch_stride % 2 == 0;
  const int lines = problem.width * problem.batch;
  const PassShape rows =
      Pass<PlainRows<false>>::shape(problem.width, problem.height * problem.batch);
  const PassShape columns = even && problem.height > tallest_single
                                ? Pass<PlainColumns<false, 2>>::shape(problem.height, lines / 2)
                                : Pass<PlainColumns<false, 1>>::shape(problem.height, lines);
  const BlockPlan column_plan = plan_blocks(columns, limits);
  if (plan_blocks(rows, limits).long_blocks > 0 || column_plan.long_blocks > 0 ||
      column_plan.lines * columns.channels < values_a_sector) {
    return nullptr;
  }
  return std::make_unique<PassTransform>(executor, problem, rows, columns);
}

}  // namespace spindrift::fft::cuda
