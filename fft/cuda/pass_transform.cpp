#include "fft/cuda/pass_transform.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <optional>

#include "fft/kernels/plain.hpp"
#include "fft/pass.hpp"
#include "fft/together.hpp"
#include "fft/twiddles.hpp"
#include "spindrift/plan.hpp"

namespace spindrift::fft::cuda {
namespace {

/// Smaller transforms are all launch time, and not worth a compilation.
constexpr int fewest_elements = 1 << 18;
constexpr int shortest_side = 128;
constexpr int longest_side = 16'384;
constexpr int most_batches = 65'535;  // The height of a grid.
/// Up to this prime factor cuFFT's own radices are cheaper than a convolution.
constexpr int largest_quick_prime = 61;
/// Taller columns go two to a thread.
constexpr int tallest_single = 1024;
constexpr int values_a_sector = 4;

/// The pass along one axis.
struct Design {
  std::string hooks;
  PassShape shape;
  int points;  ///< Fewer than the shape's length for a PlainChirp.
};

template <class Direct, bool Columns>
Design design(const Executor& executor, std::string direct, int points, int lines) {
  if (is_pass_length(points)) {
    return {std::move(direct), Pass<Direct>::shape(points, lines), points};
  }
  PassShape shape = Pass<PlainChirp<Columns>>::shape(2 * points - 1, lines);
  shape.length = cheapest_length(executor, shape, 0);
  return {fmt::format("PlainChirp<{}>", Columns), shape, points};
}

/// The chirp, then the spectrum of its response, which is worked out in double.
std::vector<Complex<float>> chirp_tables(int points, int padded, bool inverse) {
  std::vector<Complex<float>> tables(2 * padded);
  std::vector<std::complex<double>> response(padded);
  for (int k = 0; k < padded; ++k) {
    const Complex<double> value = chirp_response<double>(k, points, padded);
    response[k] = {value.re / padded, value.im / padded};
    tables[k] = k < points ? chirp<float>(k, points) : Complex<float>{};
  }
  const Device cpu({.backend = Backend::cpu, .cpu = {.threads = 1}});
  ComplexPlan<double>(cpu, spindrift::Direction::forward, {.shape = {response.size()}})
      .run_in_place(response);
  for (int k = 0; k < padded; ++k) {
    tables[padded + k] = {static_cast<float>(response[k].real()),
                          static_cast<float>(response[k].imag())};
  }
  // The response is even, so its conjugate has the conjugate spectrum.
  for (Complex<float>& value : tables) {
    value = inverse ? conjugate(value) : value;
  }
  return tables;
}

class AxisPass {
 public:
  AxisPass(Executor& executor, const Design& design, bool inverse)
      : channels_(design.shape.channels), points_(design.points), padded_(design.shape.length) {
    const std::string type = "spindrift::fft::" + design.hooks;
    kernel_ = executor.make_pass({{type, "fft/kernels/plain.hpp", nullptr}, nullptr}, design.shape);
    if (points_ < padded_) {
      const std::vector<Complex<float>> tables = chirp_tables(points_, padded_, inverse);
      tables_ = DeviceMemory(executor.shared_from_this(), tables.size(), sizeof(Complex<float>));
      executor.upload(tables.data(), tables_.address(), tables_.bytes());
    }
  }

  void run(PlainArguments hooks, int lines, int batches) const {
    hooks.count = lines / channels_;
    hooks.points = points_;
    hooks.chirp = static_cast<const Complex<float>*>(tables_.address());
    hooks.response = hooks.chirp == nullptr ? nullptr : hooks.chirp + padded_;
    kernel_->run(&hooks, {hooks.count, batches, 1});
  }

 private:
  int channels_;
  int points_;
  int padded_;
  std::unique_ptr<Kernel> kernel_;
  DeviceMemory tables_;
};

template <class Part>
struct Axes {
  Part rows;
  Part columns;
  std::optional<Part> pairs;  ///< Of columns, where those are faster. They need an aligned output.
};

class PassTransform final : public CoreTransform {
 public:
  PassTransform(Executor& executor, const Problem& problem, const Axes<Design>& designs)
      : problem_(problem),
        passes_(made_together<Axes<AxisPass>>(
            [&] { return AxisPass(executor, designs.rows, problem.inverse); },
            [&] { return AxisPass(executor, designs.columns, problem.inverse); },
            [&]() -> std::optional<AxisPass> {
              if (!designs.pairs) {
                return std::nullopt;
              }
              return AxisPass(executor, *designs.pairs, problem.inverse);
            })) {}

  [[nodiscard]] bool scales() const override { return true; }

  void run(const void* input, void* output) override {
    PlainArguments hooks{};
    hooks.from = array(input, problem_.input);
    hooks.to = array(output, problem_.output);
    hooks.scale = static_cast<float>(problem_.scale);
    passes_.rows.run(hooks, problem_.height, problem_.batch);
    const bool aligned =
        reinterpret_cast<std::uintptr_t>(output) % (2 * sizeof(Complex<float>)) == 0;
    const std::optional<AxisPass>& pairs = passes_.pairs;
    (aligned && pairs ? *pairs : passes_.columns).run(hooks, problem_.width, problem_.batch);
  }

 private:
  static PlainArray array(const void* data, const ArrayLayout& layout) {
    return {static_cast<Complex<float>*>(const_cast<void*>(data)), layout.row_stride,
            layout.batch_stride};
  }

  Problem problem_;
  Axes<AxisPass> passes_;
};

bool is_side(int length) {
  return length >= shortest_side && length <= longest_side &&
         (is_pass_length(length) || !is_made_of(length, largest_quick_prime));
}

}  // namespace

std::unique_ptr<CoreTransform> plan_with_passes(Executor& executor, const GpuLimits& limits,
                                                const Problem& problem) {
  if (problem.scalar_bytes != sizeof(float) || problem.input.real || problem.output.real ||
      problem.depth > 1 || !is_side(problem.width) || !is_side(problem.height) ||
      problem.batch > most_batches ||
      problem.extent(problem.packed(problem.input)) < fewest_elements) {
    return nullptr;
  }
  const int rows = problem.height * problem.batch;
  const int columns = problem.width * problem.batch;
  Axes<Design> designs{
      design<PlainRows<false>, false>(executor, fmt::format("PlainRows<{}>", problem.inverse),
                                      problem.width, rows),
      design<PlainColumns<false, 1>, true>(
          executor, fmt::format("PlainColumns<{}, 1>", problem.inverse), problem.height, columns),
      std::nullopt};
  const ArrayLayout& output = problem.output;
  if (problem.height > tallest_single && is_pass_length(problem.height) && output.width % 2 == 0 &&
      output.row_stride % 2 == 0 && output.batch_stride % 2 == 0) {
    designs.pairs = {fmt::format("PlainColumns<{}, 2>", problem.inverse),
                     Pass<PlainColumns<false, 2>>::shape(problem.height, columns / 2),
                     problem.height};
  }
  const PassShape best = designs.pairs.value_or(designs.columns).shape;
  const BlockPlan plan = plan_blocks(best, limits);
  if (plan_blocks(designs.rows.shape, limits).long_blocks > 0 || plan.long_blocks > 0 ||
      plan.lines * best.channels < values_a_sector) {
    return nullptr;
  }
  return std::make_unique<PassTransform>(executor, problem, designs);
}

}  // namespace spindrift::fft::cuda
