#include "fft/cuda/block_plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "fft/kernels/line_array.hpp"
#include "fft/twiddles.hpp"
#include "spindrift/error.hpp"

namespace spindrift::fft::cuda {
namespace {

// The same on every card that CUDA 12 runs on.
constexpr int warp = 32;
constexpr int largest_block = 1024;
constexpr int most_resident_blocks = 16;
constexpr int schedulers = 4;
constexpr int registers_per_scheduler = 16384;
constexpr int widest_access_words = 4;
constexpr std::size_t reserved_shared_bytes = 1024;  // The driver's, in each block.

// Measured on an H100 across the sizes of the ocean and the filters. None depends on the size of
// the card.
constexpr int smallest_block = 64;
/// Up to this many threads, more lines in a block cost nothing.
constexpr int roomy_block = 256;
/// With fewer threads than this on each multiprocessor, a pass waits on latency.
constexpr int busy_threads = 256;
/// For each point of its share a thread also holds addresses, twiddles and partial sums.
constexpr int working_words = 4;
constexpr int fewest_registers = 64;
constexpr int fewest_registers_for_channels = 80;
/// With lean hooks, a thread needs only this many registers beside its values.
constexpr int lean_registers = 24;
constexpr int most_lean_values = 24;
constexpr int largest_radix = 16;
/// The most floats of its lines that a thread holds.
constexpr int most_value_words = 72;
/// For three channels and more, a further stage costs less than the registers of a larger radix.
constexpr int radix_for_colours = 8;
/// The largest for a pass that leaves much or most of the GPU idle.
constexpr int light_radix = 8;
constexpr int sparse_radix = 4;
/// Lengths that are no multiple of this have ragged warps and bank conflicts.
constexpr int round_length = 64;
constexpr double ragged_cost = 1.08;
/// A block with too few lines moves half sectors.
constexpr double narrow_cost = 1.2;

int widest_radix(const PassShape& shape) {
  return std::min(largest_radix, most_value_words / (2 * shape.channels));
}

std::size_t shared_bytes(const PassShape& shape, const BlockPlan& plan) {
  if (plan.radices.size() == 1) {
    return 0;
  }
  const int out = Padding::for_first_radix(plan.radices.front())(shape.length);
  const int back =
      shape.round_trip ? Padding::for_first_radix(plan.radices.back())(shape.length) : 0;
  return std::max(out, back) * sizeof(float) * plan.lines * plan.exchange_words;
}

/// The fewest with which no thread holds more values than in the first stage. With one channel
/// there are registers for a few more in the stages that do not touch memory.
int threads_for(const PassShape& shape, const std::vector<int>& radices) {
  int threads = 1;
  for (const int& radix : radices) {
    const bool roomy =
        shape.channels == 1 && &radix != &radices.front() && &radix != &radices.back();
    const int most_values = radices.front() + (roomy ? radices.front() / 4 : 0);
    threads = std::max(threads, divide_up(shape.length / radix, most_values / radix));
  }
  return threads;
}

/// A round trip reads memory in its first and last stages, so the smallest radix goes between them.
/// It starts with the largest radix if that leaves fewer threads idle, as with 16 x 7 x 8.
std::vector<int> radices_for(const PassShape& shape, int largest) {
  std::vector<int> even = choose_radices(shape.length, largest);
  if (!shape.round_trip || even.size() < 3) {
    return even;
  }
  std::vector<int> steep = choose_radices(shape.length / largest, largest);
  steep.insert(steep.begin(), largest);
  const bool has_choice = shape.length % largest == 0 && steep.size() == even.size();
  const auto arrange = [&](std::vector<int>& radices) {
    std::rotate(radices.begin() + 1, radices.begin() + 2, radices.end());
    return threads_for(shape, radices) * radices.front();
  };
  const int even_slots = arrange(even);
  return has_choice && arrange(steep) < even_slots ? steep : even;
}

/// That fit a multiprocessor if each thread has this many registers. 0 if the block is too large.
int resident_blocks(const BlockPlan& plan, int registers, const GpuLimits& limits) {
  const int warps = divide_up(plan.threads * plan.lines, warp);
  const int resident_warps = std::min(schedulers * (registers_per_scheduler / (registers * warp)),
                                      limits.threads_per_multiprocessor / warp);
  return warps * warp > largest_block ? 0 : std::min(resident_warps / warps, most_resident_blocks);
}

/// A lone block leaves memory idle while it computes. Two may fit if registers are counted tightly,
/// and each thread takes twice the values.
BlockPlan squeezed(const PassShape& shape, const BlockPlan& lone, const GpuLimits& limits) {
  BlockPlan plan = lone;
  plan.resident_blocks = 2;
  const int shares = 2 * plan.radices.front() <= most_lean_values ? 2 : 1;
  plan.threads = divide_up(plan.threads, shares);
  const int values = shares * plan.radices.front();
  const bool fits =
      resident_blocks(plan, std::max(2 * values + lean_registers, fewest_registers), limits) > 1 &&
      2 * (shared_bytes(shape, plan) + reserved_shared_bytes) <= limits.shared_per_multiprocessor;
  return fits ? plan : lone;
}

/// How much of the GPU a pass keeps busy. Nothing else about the size of a card or the number of
/// busy lines reaches a kernel.
enum class Load {
  sparse,  ///< So little that the time is one thread's: each takes a small share, in more stages.
  light,
  partial,
  full,  ///< Lines enough that sharing a seed among the rounds pays.
};

Load load_of(const PassShape& shape, const GpuLimits& limits) {
  const auto threads = [&](int radix) {
    return std::int64_t{shape.busy_lines} * threads_for(shape, radices_for(shape, radix));
  };
  const int enough = busy_threads * limits.multiprocessors;
  if (threads(widest_radix(shape)) >= enough) {
    return Load::full;
  }
  if (threads(widest_radix(shape)) * shape.rounds >= enough) {
    return Load::partial;
  }
  return threads(light_radix) * shape.rounds >= enough / 2 ? Load::light : Load::sparse;
}

/// Empty if a block of at most `most_lines` does not fit.
std::optional<BlockPlan> plan_in_registers(const PassShape& shape, const GpuLimits& limits,
                                           Load load, int radix, int most_lines) {
  BlockPlan plan{};
  plan.radices = radices_for(shape, radix);
  plan.threads = threads_for(shape, plan.radices);
  // Each further line that lies apart from the others cuts a warp's accesses into smaller pieces.
  const int smallest = shape.neighbours == 1 ? warp : smallest_block;
  const int wanted = std::max({shape.fewest_neighbours, smallest / plan.threads,
                               std::min(shape.neighbours, roomy_block / plan.threads)});
  plan.lines =
      std::min(static_cast<int>(std::bit_floor(static_cast<unsigned>(wanted))), most_lines);

  plan.rounds = shape.seed_words > 0 && load == Load::full ? shape.rounds : 1;

  const int words = 2 * shape.channels + (plan.rounds > 1 ? shape.seed_words : 0) + working_words;
  const int fewest = shape.channels == 1 ? fewest_registers : fewest_registers_for_channels;
  const auto residents = [&](int words_a_point) {
    const int registers = std::max(plan.radices.front() * words_a_point, fewest);
    return resident_blocks(plan, registers, limits);
  };
  const auto is_crowded = [&] {
    return (shared_bytes(shape, plan) + reserved_shared_bytes) * plan.resident_blocks >
           limits.shared_per_multiprocessor;
  };

  // Wide exchanges need fewer barriers, but must not cost a resident block. Narrow ones keep parts
  // of two stages in registers, and so need another word.
  plan.resident_blocks = residents(words);
  plan.exchange_words = std::gcd(2 * shape.channels, widest_access_words);
  if (is_crowded()) {
    plan.resident_blocks = residents(words + 1);
  }
  if (shape.lean && plan.resident_blocks == 1) {
    plan = squeezed(shape, plan, limits);
  }
  if (plan.resident_blocks == 0) {
    return std::nullopt;
  }
  while (plan.exchange_words > 1 && is_crowded()) {
    plan.exchange_words /= 2;
  }
  plan.shared_bytes = shared_bytes(shape, plan);
  return plan.shared_bytes <= limits.shared_per_block ? std::optional(plan) : std::nullopt;
}

BlockPlan plan_in_memory(const PassShape& shape, const GpuLimits& limits) {
  const int lines = line_group(1);
  const int groups = divide_up(std::max(shape.busy_lines, 1), lines) * shape.rounds;
  return {.radices = choose_radices(shape.length, largest_radix),
          .threads = largest_block / 2 / lines,
          .lines = lines,
          .rounds = 1,
          .exchange_words = 1,
          .resident_blocks = 1,
          .shared_bytes = 0,
          .long_blocks = std::min(limits.multiprocessors, groups)};
}

/// The radix to try first. A smaller one cannot help a line that already fills a roomy block.
int preferred_radix(const PassShape& shape, Load load) {
  const auto suits = [&](int radix) {
    return is_made_of(shape.length, radix) && shape.length / radix <= roomy_block;
  };
  if (load == Load::sparse && suits(sparse_radix)) {
    return sparse_radix;
  }
  if (load <= Load::light && suits(light_radix)) {
    return light_radix;
  }
  return shape.channels > 2 ? radix_for_colours : widest_radix(shape);
}

BlockPlan plan_at(const PassShape& shape, const GpuLimits& limits, Load load) {
  for (const int most_lines : {largest_block, 2, 1}) {
    for (const int radix : {preferred_radix(shape, load), widest_radix(shape)}) {
      if (const auto plan = plan_in_registers(shape, limits, load, radix, most_lines)) {
        return *plan;
      }
    }
  }
  return plan_in_memory(shape, limits);
}

}  // namespace

GpuLimits limits_of(int architecture) {
  // From the table of compute capabilities in NVIDIA's programming guide.
  constexpr std::size_t kb = 1024;
  const auto card = [](std::size_t block_kb, std::size_t multiprocessor_kb, int threads) {
    return GpuLimits{block_kb * kb, multiprocessor_kb * kb, 1, threads};
  };
  const std::map<int, GpuLimits> known{
      {50, card(48, 64, 2048)},    {52, card(48, 96, 2048)},    {53, card(48, 64, 2048)},
      {60, card(48, 64, 2048)},    {61, card(48, 96, 2048)},    {62, card(48, 64, 2048)},
      {70, card(96, 96, 2048)},    {72, card(96, 96, 2048)},    {75, card(64, 64, 1024)},
      {80, card(163, 164, 2048)},  {86, card(99, 100, 1536)},   {87, card(163, 164, 1536)},
      {88, card(99, 100, 1536)},   {89, card(99, 100, 1536)},   {90, card(227, 228, 2048)},
      {100, card(227, 228, 2048)}, {101, card(227, 228, 1536)}, {103, card(227, 228, 2048)},
      {110, card(227, 228, 1536)}, {120, card(99, 100, 1536)},  {121, card(99, 100, 1536)}};
  if (!known.contains(architecture)) {
    std::vector<int> names(known.size());
    std::ranges::transform(known, names.begin(), [](const auto& entry) { return entry.first; });
    throw Error(ErrorKind::invalid_input,
                fmt::format("Kernels cannot be compiled ahead for sm_{}.", architecture),
                fmt::format("Choose from {}.", fmt::join(names, ", ")));
  }
  return known.at(architecture);
}

BlockPlan plan_blocks(const PassShape& shape, const GpuLimits& limits) {
  return plan_at(shape, limits, load_of(shape, limits));
}

std::array<BlockPlan, 4> plan_for_any_load(const PassShape& shape, const GpuLimits& limits) {
  return {plan_at(shape, limits, Load::sparse), plan_at(shape, limits, Load::light),
          plan_at(shape, limits, Load::partial), plan_at(shape, limits, Load::full)};
}

double line_cost(const PassShape& shape, const GpuLimits& limits) {
  const BlockPlan plan = plan_at(shape, limits, Load::full);
  const double stages = static_cast<double>(plan.radices.size()) * (shape.round_trip ? 2 : 1);
  if (plan.long_blocks > 0) {
    return 3 * shape.length * (2 + stages);
  }
  // Threads that idle in a stage still hold registers that others could have used.
  const double slack = static_cast<double>(plan.threads) * plan.radices.front() / shape.length;
  const double ragged = shape.length % round_length == 0 ? 1 : ragged_cost;
  const double narrow = plan.lines < shape.fewest_neighbours ? narrow_cost : 1;
  return shape.length * (3 + stages) * std::sqrt(slack) * ragged * narrow;
}

std::string BlockPlan::kernel(std::string_view hooks) const {
  return fmt::format("spindrift::fft::{}<{}, spindrift::fft::BlockShape<{}, {}, {}, {}, {}, {}>>",
                     long_blocks > 0 ? "long_pass_kernel" : "pass_kernel", hooks, threads, lines,
                     rounds, exchange_words, resident_blocks, fmt::join(radices, ", "));
}

std::string for_each_kernel(std::string_view body) {
  return fmt::format("spindrift::fft::for_each_kernel<{}>", body);
}

}  // namespace spindrift::fft::cuda
