#include "fft/cuda/route.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "fft/cuda/block_plan.hpp"
#include "fft/kernels/split_line.hpp"
#include "fft/pass.hpp"
#include "fft/twiddles.hpp"

namespace spindrift::fft::cuda {
namespace {

/// Smaller transforms are all launch time, and not worth a compilation.
constexpr int fewest_elements = 4096;
constexpr int shortest_side = 64;
constexpr int longest_side = 16'384;
/// Of a long line. Beyond it, either side of its table outgrows a block.
constexpr int longest_split = 1 << 22;
constexpr int most_batches = 65'535;  // The height of a grid.
/// Up to this prime factor cuFFT's own radices are cheaper than a convolution.
constexpr int largest_quick_prime = 61;
/// Taller columns go two to a thread.
constexpr int tallest_single = 1024;
/// A line of such a length has no idle threads, and divides by shifts.
constexpr double power_of_two_cost = 0.85;

bool needs_chirp(int length) { return !is_made_of(length, largest_quick_prime); }

bool is_side(int length) {
  return length >= shortest_side && length <= longest_side &&
         (is_pass_length(length) || needs_chirp(length));
}

/// The rows and columns of the squarish tables of `points`, or of up to a quarter more if `padded`.
std::vector<std::pair<int, int>> tables_for(int points, bool padded) {
  std::vector<std::pair<int, int>> tables;
  const auto root = static_cast<int>(std::sqrt(points));
  const int most_points = padded ? points + points / 4 : points;
  for (int rows = root / 2; rows <= root; ++rows) {
    for (int columns = divide_up(points, rows);
         is_pass_length(rows) && rows * columns <= most_points; ++columns) {
      if (is_pass_length(columns)) {
        tables.emplace_back(rows, columns);
      }
    }
  }
  return tables;
}

/// Many lines of one length, and where they are.
struct Lines {
  int length;
  int count;
  int batches;
  PlainArray from;
  PlainArray to;
};

class Router {
 public:
  Router(const Problem& problem, const GpuLimits& limits) : problem_(problem), limits_(limits) {}

  /// A pass along each axis.
  [[nodiscard]] std::optional<Route> by_axes() const {
    const auto [depth, height, width, batch] =
        std::array{problem_.depth, problem_.height, problem_.width, problem_.batch};
    const bool packed = problem_.output == problem_.packed(problem_.output);
    if (problem_.rows() * width * batch < fewest_elements || !is_side(width) ||
        (problem_.rows() > 1 && (!is_side(height) || depth * batch > most_batches)) ||
        (depth > 1 && (!is_side(depth) || !packed))) {
      return std::nullopt;
    }
    const PlainArray input = strides_of(problem_.input);
    const PlainArray output = strides_of(problem_.output);
    Route route;
    if (problem_.rows() == 1) {
      route.legs = {rows({width, batch, 1, batch_as_rows(input), batch_as_rows(output)})};
      return route;
    }
    route.legs = {rows({width, problem_.rows(), batch, input, output})};
    if (depth == 1) {
      add_columns(route, height, width, batch, output);
    } else {
      const int plane = height * width;
      add_columns(route, height, width, depth * batch, {nullptr, width, plane});
      add_columns(route, depth, plane, batch, {nullptr, plane, depth * plane});
    }
    return route;
  }

  /// Bailey's four steps: the line as a table, transformed down, twisted, and transformed across.
  [[nodiscard]] std::optional<Route> by_table() const {
    const int points = problem_.width;
    const bool chirped = needs_chirp(points);
    const int least = chirped ? 2 * points - 1 : points;
    if (least > longest_split || problem_.batch > most_batches ||
        std::int64_t{least} * problem_.batch > std::numeric_limits<int>::max() / 4) {
      return std::nullopt;
    }
    std::optional<Route> best;
    for (const auto& [rows, columns] : tables_for(least, chirped)) {
      Route route = chirped ? chirped_table(rows, columns) : table(rows, columns);
      if (fits(route) && (!best || cost(route) < cost(*best))) {
        best = std::move(route);
      }
    }
    return best;
  }

  /// For one picture whose columns outgrow a block: each is a table too. A strip of them at a time
  /// stays in the cache between its two passes.
  [[nodiscard]] std::optional<Route> by_strips(std::size_t cache_bytes) const {
    const int height = problem_.height;
    const int width = problem_.width;
    if (problem_.depth * problem_.batch > 1 || !is_side(width) || !is_pass_length(height) ||
        height <= tallest_single || height > longest_side) {
      return std::nullopt;
    }
    const int down = shorter_side(height);
    const int across = height / down;
    if (!is_pass_length(down)) {
      return std::nullopt;
    }
    constexpr int round = PlainPass<true>::neighbours;
    const auto fitting = static_cast<int>(cache_bytes / 4 / sizeof(Complex<float>) / height);
    const int strips = divide_up(width, std::max(fitting, round));
    const int strip = divide_up(divide_up(width, strips), round) * round;

    const int row = problem_.output.row_stride;
    const auto tall = [&](bool is_down, const Lines& lines, Array from, Array to) {
      Leg pass = leg<TallColumns<false, true>>(
          fmt::format("TallColumns<{}, {}>", problem_.inverse, is_down), lines, from, to);
      pass.arguments.points = height;
      return pass;
    };
    return Route{
        {rows({width, height, 1, strides_of(problem_.input), strides_of(problem_.output)}),
         tall(true,
              {down, width, across, {nullptr, across * row, row}, {nullptr, across * strip, strip}},
              Array::output, Array::work),
         tall(false,
              {across, width, down, {nullptr, strip, across * strip}, {nullptr, down * row, row}},
              Array::work, Array::output)},
        height * strip,
        strip};
  }

  /// Whether each pass stays in registers, with the neighbours that it must have. A stand-in for an
  /// odd address need not.
  [[nodiscard]] bool fits(const Route& route) const {
    return std::ranges::all_of(route.legs, [&](const Leg& leg) {
      const BlockPlan plan = plan_blocks(leg.shape, limits_);
      return leg.when_paired == false ||
             (plan.long_blocks == 0 &&
              plan.lines * leg.shape.channels >= leg.shape.fewest_neighbours);
    });
  }

 private:
  static PlainArray strides_of(const ArrayLayout& layout) {
    return {nullptr, layout.row_stride, layout.batch_stride};
  }
  static PlainArray batch_as_rows(PlainArray array) { return {nullptr, array.batch_stride, 0}; }

  [[nodiscard]] double cost(const Route& route) const {
    double sum = 0;
    for (const Leg& leg : route.legs) {
      const bool round = std::has_single_bit(static_cast<unsigned>(leg.shape.length));
      sum += line_cost(leg.shape, limits_) * leg.shape.busy_lines * (round ? power_of_two_cost : 1);
    }
    return sum;
  }

  /// `Hooks` is `name` but for the direction.
  template <class Hooks>
  static Leg leg(std::string_view name, const Lines& lines, Array from, Array to) {
    const int count = lines.count / Hooks::channels;
    PlainArguments arguments{};
    arguments.from = lines.from;
    arguments.to = lines.to;
    arguments.count = count;
    arguments.scale = 1;
    return {fmt::format("spindrift::fft::{}", name),
            Pass<Hooks>::shape(lines.length, count * lines.batches),
            arguments,
            lines.batches,
            from,
            to};
  }

  template <bool Columns>
  [[nodiscard]] Leg chirp_leg(const Lines& lines) const {
    Leg pass = leg<PlainChirp<Columns>>(fmt::format("PlainChirp<{}>", Columns), lines,
                                        Columns ? Array::output : Array::input, Array::output);
    pass.shape.length = 2 * lines.length - 1;
    pass.shape.length = cheapest_length(
        [&](const PassShape& shape) { return line_cost(shape, limits_); }, pass.shape, 0);
    pass.chirp = {lines.length, pass.shape.length, 1};
    return pass;
  }

  [[nodiscard]] Leg rows(const Lines& lines) const {
    return needs_chirp(lines.length)
               ? chirp_leg<false>(lines)
               : leg<PlainRows<false>>(fmt::format("PlainRows<{}>", problem_.inverse), lines,
                                       Array::input, Array::output);
  }

  template <int Channels>
  [[nodiscard]] Leg columns(const Lines& lines) const {
    return leg<PlainColumns<false, Channels>>(
        fmt::format("PlainColumns<{}, {}>", problem_.inverse, Channels), lines, Array::output,
        Array::output);
  }

  void add_columns(Route& route, int length, int count, int batches, PlainArray array) const {
    const Lines lines{length, count, batches, array, array};
    route.legs.push_back(needs_chirp(length) ? chirp_leg<true>(lines) : columns<1>(lines));
    if (length > tallest_single && !needs_chirp(length) && count % 2 == 0 &&
        array.row_stride % 2 == 0 && array.batch_stride % 2 == 0) {
      route.legs.back().when_paired = false;
      route.legs.push_back(columns<2>(lines));
      route.legs.back().when_paired = true;
    }
  }

  [[nodiscard]] Route table(int rows, int columns) const {
    const int batch = problem_.batch;
    const PlainArray input{nullptr, columns, problem_.input.batch_stride};
    const PlainArray work{nullptr, columns, rows * columns};
    const PlainArray output{nullptr, rows, problem_.output.batch_stride};
    return {
        {leg<SplitDown<false>>(fmt::format("SplitDown<{}>", problem_.inverse),
                               {rows, columns, batch, input, work}, Array::input, Array::work),
         leg<SplitAcross<false>>(fmt::format("SplitAcross<{}>", problem_.inverse),
                                 {columns, rows, batch, work, output}, Array::work, Array::output)},
        rows * columns * batch};
  }

  [[nodiscard]] Route chirped_table(int rows, int columns) const {
    const int batch = problem_.batch;
    const PlainArray work{nullptr, columns, rows * columns};
    Route route{
        {leg<ChirpDown>("ChirpDown", {rows, columns, batch, strides_of(problem_.input), work},
                        Array::input, Array::work),
         leg<ChirpAcross>("ChirpAcross", {columns, rows, batch, work, work}, Array::work,
                          Array::work),
         leg<ChirpUp>("ChirpUp", {rows, columns, batch, work, strides_of(problem_.output)},
                      Array::work, Array::output)},
        rows * columns * batch};
    for (Leg& pass : route.legs) {
      pass.chirp = {problem_.width, rows * columns, rows};
    }
    return route;
  }

  const Problem& problem_;
  const GpuLimits& limits_;
};

}  // namespace

std::optional<Route> find_route(const Problem& problem, const GpuLimits& limits,
                                std::size_t cache_bytes) {
  if (problem.scalar_bytes != sizeof(float) || problem.input.real || problem.output.real) {
    return std::nullopt;
  }
  const Router router(problem, limits);
  const bool is_long = problem.rows() == 1 && problem.width > longest_side;
  std::optional<Route> route = is_long ? router.by_table() : router.by_axes();
  if (route && !router.fits(*route)) {
    route = router.by_strips(cache_bytes);
  }
  if (!route || !router.fits(*route)) {
    return std::nullopt;
  }
  (is_long ? route->legs.back() : route->legs.front()).arguments.scale =
      static_cast<float>(problem.scale);
  return route;
}

}  // namespace spindrift::fft::cuda
