#include "engine/filter/blueprint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "engine/filter/kernels/passes.hpp"
#include "engine/filter/operations.hpp"
#include "fft/pass.hpp"
#include "spindrift/error.hpp"

namespace spindrift::filter {
namespace {

/// Three of the largest picture: itself, and a period of its mirror image.
constexpr double longest_padded = 49'152;
/// Where the picture does not repeat, a response of unknown length is followed this far.
constexpr double longest_guess = 2048;

/// 0 if the extended picture does not repeat.
int period_of(int size, Boundary boundary) {
  if (boundary == Boundary::mirror) {
    return 2 * size;
  }
  return boundary == Boundary::wrap ? size : 0;
}

/// With room reserved, the room doubles, so that a slider seldom outgrows it.
double with_reserve(double reach, int reserved) {
  if (reserved == 0) {
    return std::ceil(reach);
  }
  return reserved * std::exp2(std::ceil(std::log2(std::max(reach / reserved, 1.0))));
}

/// The least length that keeps the transform's ends from meeting in the picture.
Padded least_padding(int size, double reach, Boundary boundary, bool may_fold) {
  const int period = may_fold ? period_of(size, boundary) : 0;
  if (period > 0 && 2 * reach > period) {
    return {size + period, period};
  }
  // Zeros on one side serve the other side too.
  const double length = size + (boundary == Boundary::zero && may_fold ? 1 : 2) * reach;
  if (length > longest_padded) {
    throw Error(
        ErrorKind::invalid_input,
        fmt::format("The operations spread a pixel {:.0f} pixels far, which would pad a side "
                    "of {} past {}.",
                    reach, size, longest_padded),
        "Use a smaller size or a higher cutoff, or the mirror or wrap boundary.");
  }
  return {static_cast<int>(length), 0};
}

StageKind kind_of(const Operation& first) {
  if (is_linear(first)) {
    return StageKind::linear;
  }
  return std::holds_alternative<Bloom>(first) ? StageKind::bloom : StageKind::richardson_lucy;
}

void choose_lengths(const Canvas& canvas, Blueprint& blueprint) {
  const auto cost = std::bind_front(&fft::Executor::line_cost, canvas.device.executor());
  fft::PassShape rows = fft::Pass<RowsOut<1>>::shape((blueprint.x.length + 1) / 2, canvas.height);
  rows.channels = canvas.channels;
  // Longer rows are more columns, which cost about as much again.
  blueprint.x.length = 2 * fft::cheapest_length(cost, rows, 1);

  // The columns' transform is cyclic, so one period will do as it is.
  if (fft::is_pass_length(blueprint.y.period)) {
    blueprint.y = {blueprint.y.period, 0};
  } else {
    const int columns = canvas.channels * blueprint.x.length / 2;
    blueprint.y.length =
        fft::cheapest_length(cost, fft::Pass<Columns<>>::shape(blueprint.y.length, columns), 0);
  }
}

}  // namespace

std::vector<std::span<const Operation>> split_into_stages(const FilterSettings& settings) {
  std::vector<std::span<const Operation>> stages;
  const auto end = settings.operations.end();
  for (auto first = settings.operations.begin(); first != end;) {
    const auto last = is_linear(*first) ? std::find_if_not(first, end, is_linear) : first + 1;
    stages.emplace_back(first, last);
    first = last;
  }
  return stages;
}

Blueprint draw_up(const Canvas& canvas, std::span<const Operation> operations, Boundary boundary) {
  Blueprint blueprint{};
  blueprint.kind = kind_of(operations.front());
  blueprint.colour_gains = 1;
  const bool linear = blueprint.kind == StageKind::linear;
  const bool repeats = period_of(1, boundary) > 0;
  Reach reach{};
  Reach guess{};
  for (const Operation& operation : operations) {
    const Traits traits = traits_of(operation);
    if (traits.table_channels != 1 && traits.table_channels != canvas.colours) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("A kernel or mask has {} channels, and the picture has {} colours.",
                              traits.table_channels, canvas.colours),
                  "Give it one channel, or one for each colour.");
    }
    Reach& sum = traits.reach_is_bound && !repeats ? guess : reach;
    sum = {sum.x + traits.reach.x, sum.y + traits.reach.y};
    blueprint.colour_gains = std::max(blueprint.colour_gains, traits.table_channels);
    blueprint.alpha_gain |= linear && !traits.filters_alpha && canvas.colours < canvas.channels;
    blueprint.has_spectra |= traits.has_spectrum;
    blueprint.table_floats = std::max(blueprint.table_floats, traits.table_floats);
  }
  reach = {reach.x + std::min(guess.x, longest_guess), reach.y + std::min(guess.y, longest_guess)};
  if (linear) {
    reach = {with_reserve(reach.x, canvas.reserved_reach),
             with_reserve(reach.y, canvas.reserved_reach)};
  }
  if (canvas.reserved_reach > 0 && blueprint.table_floats > 0) {
    const double side =
        2 * with_reserve(std::sqrt(blueprint.table_floats) / 2, canvas.reserved_reach) + 1;
    blueprint.table_floats = static_cast<std::size_t>(side * side);
  }

  const bool may_fold = blueprint.kind != StageKind::richardson_lucy;
  if (blueprint.kind == StageKind::bloom) {
    boundary = Boundary::zero;
  }
  blueprint.x = least_padding(canvas.width, reach.x, boundary, may_fold);
  blueprint.y = least_padding(canvas.height, reach.y, boundary, may_fold);
  if (!may_fold) {
    blueprint.margin_x = static_cast<int>(reach.x);
    blueprint.margin_y = static_cast<int>(reach.y);
  }
  choose_lengths(canvas, blueprint);
  if (std::max(guess.x, guess.y) > longest_guess) {
    // Left endless, the response would ring from the seam where the padding's ends meet.
    blueprint.x.period = 2 * static_cast<int>(reach.x);
    blueprint.y.period = 2 * static_cast<int>(reach.y);
  }
  return blueprint;
}

}  // namespace spindrift::filter
