#include "demos/learn/trace/block_trace.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "fft/twiddles.hpp"

namespace spindrift::learn {
namespace {

/// Gives each lane its turn. A turn moves 128 bytes at the most, so lanes that move several words
/// are served in groups: half-warps for two words, and quarters for four. Lanes that want the same
/// word share a turn.
Turns serve(std::vector<Lane>& lanes, int words) {
  const int group_size = bank_count / words;
  Turns turns;
  for (int group = 0; group < words; ++group) {
    std::array<std::vector<int>, bank_count> queues;
    int longest = 0;
    for (Lane& lane : lanes) {
      if (lane.lane / group_size == group) {
        std::vector<int>& queue = queues.at(lane.word % bank_count);
        const auto place = static_cast<int>(std::ranges::find(queue, lane.word) - queue.begin());
        if (place == std::ssize(queue)) {
          queue.push_back(lane.word);
        }
        lane.turn = turns.taken + place;
        lane.waits = place > 0;
        longest = std::max(longest, place + 1);
      }
    }
    turns.taken += longest;
    turns.conflicts += std::max(longest - 1, 0);
  }
  return turns;
}

}  // namespace

fft::PassShape PassChoice::shape() const {
  return {.length = length,
          .channels = channels,
          .rounds = 1,
          .round_trip = false,
          .neighbours = neighbours,
          .seed_words = 0,
          .busy_lines = 1 << 16};
}

fft::cuda::GpuLimits limits_for([[maybe_unused]] const Device& device) {
#ifdef SPINDRIFT_HAS_CUDA
  if (device.info().backend == Backend::cuda) {
    return fft::cuda::planning_limits(*device.executor());
  }
#endif
  return {.shared_per_block = 227 << 10,
          .shared_per_multiprocessor = 228 << 10,
          .multiprocessors = 132,
          .threads_per_multiprocessor = 2048};
}

BlockTrace::BlockTrace(const PassChoice& pass, fft::cuda::BlockPlan plan)
    : pass_(pass),
      plan_(std::move(plan)),
      map_{plan_.threads, plan_.lines},
      stages_(fft::stages_of(plan_.radices)) {}

BlockTrace::BlockTrace(const PassChoice& pass, const fft::cuda::GpuLimits& limits)
    : BlockTrace(pass, fft::cuda::plan_blocks(pass.shape(), limits)) {}

int BlockTrace::owner(int stage, int line, int butterfly) const {
  for (int thread = 0; thread < threads(); ++thread) {
    bool owns = false;
    map_.for_butterflies<fft::owners>(stages_.at(stage), thread,
                                      [&](int /*slot*/, int own) { owns |= own == butterfly; });
    if (owns && line_of(thread) == line) {
      return thread;
    }
  }
  throw std::out_of_range("The butterfly is not in the block.");
}

int BlockTrace::instructions(Step step) const {
  const fft::Stage stage = stages_.at(step.stage);
  return map_.slots(stage) * stage.radix;
}

std::vector<Lane> BlockTrace::lanes(Step step, int warp, int instruction) const {
  const fft::Stage stage = stages_.at(step.stage);
  const bool stores = step.moment == fft::after_stage;
  const bool shared = step.stage != (stores ? std::ssize(stages_) - 1 : 0);
  const fft::Padding padding =
      pass_.padded ? fft::Padding::for_first_radix(plan_.radices.front()) : fft::Padding{};
  std::vector<Lane> result;
  for (int lane = 0; lane < std::min(warp_size, threads() - warp * warp_size); ++lane) {
    const int thread = warp * warp_size + lane;
    const auto visit = [&](int slot, int butterfly) {
      if (slot == instruction / stage.radix) {
        const fft::Run run = fft::indices(stage, step.moment, butterfly);
        const int n = instruction % stage.radix;
        const int parcel = line_of(thread) + map_.parcel(padding(run)[n]);
        result.push_back(
            {lane, line_of(thread), run[n], shared ? parcel * plan_.exchange_words : 0});
      }
    };
    if (shared && !stores) {
      map_.for_butterflies<fft::every_thread>(stage, thread, visit);
    } else {
      map_.for_butterflies<fft::owners>(stage, thread, visit);
    }
  }
  return result;
}

std::vector<Step> BlockTrace::shared_steps() const {
  std::vector<Step> steps;
  for (int stage = 1; stage < std::ssize(stages_); ++stage) {
    steps.insert(steps.end(), {{stage - 1, fft::after_stage}, {stage, fft::before_stage}});
  }
  return steps;
}

int BlockTrace::barriers(int stage) const {
  int count = 0;
  for (int trip = 0; trip < trips(); ++trip) {
    count += fft::reuses_shared_memory(stage, trip * plan_.exchange_words, plan_.rounds) ? 2 : 1;
  }
  return count;
}

SharedRequest BlockTrace::shared_request(Step step, int warp, int instruction) const {
  SharedRequest request{lanes(step, warp, instruction), {}};
  request.turns = serve(request.lanes, plan_.exchange_words);
  return request;
}

Turns BlockTrace::turns(Step step) const {
  Turns sum;
  for (int warp = 0; warp < warps(); ++warp) {
    for (int instruction = 0; instruction < instructions(step); ++instruction) {
      const Turns own = shared_request(step, warp, instruction).turns;
      sum.taken += own.taken * trips();
      sum.conflicts += own.conflicts * trips();
    }
  }
  return sum;
}

int SquareArray::address(Layout layout, Lines lines, int line, int index) const {
  const auto& value = value_at(values_.data(), layout, lines, side_, {side_, 0, 0, line, index});
  return static_cast<int>((&value - values_.data()) * sizeof(value));
}

std::set<int> SquareArray::sectors(const PassChoice& pass, int first_line,
                                   const std::vector<Lane>& lanes) const {
  std::set<int> result;
  for (const Lane& lane : lanes) {
    result.insert(address(pass.layout, pass.lines, first_line + lane.line, lane.index) /
                  sector_bytes);
  }
  return result;
}

}  // namespace spindrift::learn
