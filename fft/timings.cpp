#include "spindrift/timings.hpp"

#include <algorithm>
#include <span>

namespace spindrift {

Timings::Stage& Timings::find(std::string_view name) {
  const auto found = std::ranges::find(stages_, name, &Stage::name);
  return found != stages_.end() ? *found : stages_.emplace_back(Stage{.name = std::string(name)});
}

void Timings::declare(std::string_view stage) {
  const std::scoped_lock lock(mutex_);
  find(stage);
}

void Timings::add(std::string_view stage, double microseconds) {
  const std::scoped_lock lock(mutex_);
  Stage& entry = find(stage);
  entry.ring[entry.added++ % window] = static_cast<float>(microseconds);
}

void Timings::clear() {
  const std::scoped_lock lock(mutex_);
  for (Stage& stage : stages_) {
    stage.added = 0;
  }
}

std::vector<StageTiming> Timings::summary() const {
  const std::scoped_lock lock(mutex_);
  std::vector<StageTiming> result;
  for (const Stage& stage : stages_) {
    const std::size_t count = std::min(stage.added, window);
    if (count == 0) {
      continue;
    }
    auto ring = stage.ring;
    const auto samples = std::span(ring).first(count);
    // The nearest rank: the smallest sample that this share of all does not exceed.
    const auto percentile = [&](std::size_t percent) {
      const auto nth = samples.begin() + static_cast<std::ptrdiff_t>((count * percent - 1) / 100);
      std::ranges::nth_element(samples, nth);
      return *nth;
    };
    result.push_back({stage.name, percentile(50), percentile(99), count});
  }
  return result;
}

}  // namespace spindrift
