#include "fft/cuda/pass_transform.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <optional>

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

struct Shapes {
  PassShape rows;
  PassShape columns;
  std::optional<PassShape> pairs;  ///< Of columns, where those are faster.
};

class PassTransform final : public CoreTransform {
 public:
  PassTransform(Executor& executor, const Problem& problem, const Shapes& shapes)
      : problem_(problem) {
    const auto maker = [&](std::string_view hooks, std::optional<PassShape> shape) {
      return [&, hooks, shape] {
        const std::string type = fmt::format(fmt::runtime(hooks), problem.inverse);
        return shape
                   ? executor.make_pass({{type, "fft/kernels/plain.hpp", nullptr}, nullptr}, *shape)
                   : nullptr;
      };
    };
    kernels_ = made_together<Kernels>(maker("spindrift::fft::PlainRows<{}>", shapes.rows),
                                      maker("spindrift::fft::PlainColumns<{}, 1>", shapes.columns),
                                      maker("spindrift::fft::PlainColumns<{}, 2>", shapes.pairs));
  }

  [[nodiscard]] bool scales() const override { return true; }

  void run(const void* input, void* output) override {
    PlainArguments hooks{array(input, problem_.input), array(output, problem_.output),
                         problem_.height, static_cast<float>(problem_.scale)};
    kernels_.rows->run(&hooks, {hooks.count, problem_.batch, 1});
    const bool paired =
        kernels_.pairs &&
        reinterpret_cast<std::uintptr_t>(output) % (2 * sizeof(Complex<float>)) == 0;
    hooks.count = problem_.width / (paired ? 2 : 1);
    (paired ? kernels_.pairs : kernels_.columns)->run(&hooks, {hooks.count, problem_.batch, 1});
  }

 private:
  struct Kernels {
    std::unique_ptr<Kernel> rows;
    std::unique_ptr<Kernel> columns;
    std::unique_ptr<Kernel> pairs;
  };

  static PlainArray array(const void* data, const ArrayLayout& layout) {
    return {static_cast<Complex<float>*>(const_cast<void*>(data)), layout.row_stride,
            layout.batch_stride};
  }

  Problem problem_;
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
  Shapes shapes{Pass<PlainRows<false>>::shape(problem.width, problem.height * problem.batch),
                Pass<PlainColumns<false, 1>>::shape(problem.height, lines), std::nullopt};
  if (even && problem.height > tallest_single) {
    shapes.pairs = Pass<PlainColumns<false, 2>>::shape(problem.height, lines / 2);
  }
  const PassShape best = shapes.pairs.value_or(shapes.columns);
  const BlockPlan plan = plan_blocks(best, limits);
  if (plan_blocks(shapes.rows, limits).long_blocks > 0 || plan.long_blocks > 0 ||
      plan.lines * best.channels < values_a_sector) {
    return nullptr;
  }
  return std::make_unique<PassTransform>(executor, problem, shapes);
}

}  // namespace spindrift::fft::cuda
