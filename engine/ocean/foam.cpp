#include "engine/ocean/foam.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/ocean/sources.hpp"
#include "engine/ocean/whitecaps.hpp"
#include "fft/together.hpp"

namespace spindrift::ocean {
namespace {

/// The shortest breakers then move a tenth of their length in a tick, and leave no stripes.
constexpr double ticks_a_second = 10;

}  // namespace

Foam::Foam(const Simulation& simulation)
    : simulation_(simulation),
      before_(simulation.device(), simulation.cells()),
      after_(simulation.device(), simulation.cells()),
      kernels_(fft::made_together<Kernels>(
          [&] {
            return fft::Pass<FoamColumns>(simulation.device(), sources::foam_columns,
                                          simulation.size(), simulation.busy_columns());
          },
          [&] {
            return fft::Pass<FoamRows>(simulation.device(), sources::foam_rows, simulation.size(),
                                       simulation.cascades() * simulation.size());
          },
          [&] { return fft::ForEach<StoreFoam>(simulation.device(), sources::store_foam); },
          [&] { return fft::ForEach<BlendFoam>(simulation.device(), sources::blend_foam); })) {
  retune();
}

void Foam::retune() {
  const SeaSettings& settings = simulation_.settings();
  const bool none = settings.foam == 0 || settings.chop == 0;
  for (int cascade = 0; cascade < simulation_.cascades(); ++cascade) {
    const Breaking breaking = breaking_of(simulation_.model(), cascade);
    whitecaps_.at(cascade) = {static_cast<float>(breaking.threshold),
                              none ? 0 : static_cast<float>(1 / breaking.width)};
  }
  Clock clock{.rate = ticks_a_second};
  if (const double loop = settings.loop.value_or(0); loop > 0) {
    const std::int64_t ticks = std::llround(loop * ticks_a_second);
    clock = {loop, ticks, static_cast<double>(ticks) / loop};
  }
  if (none != none_ || clock != clock_) {
    forget();
  }
  none_ = none;
  clock_ = clock;
}

bool Foam::advance(double seconds) {
  const double loops = clock_.loop > 0 ? std::floor(seconds / clock_.loop) : 0;
  const double place = (seconds - loops * clock_.loop) * clock_.rate;
  blend_ = static_cast<float>(place - std::floor(place));
  const std::int64_t wanted =
      std::llround(loops) * clock_.ticks_a_loop + std::llround(std::floor(place)) + 1;
  if (tick_ && (none_ || *tick_ == wanted)) {
    return false;
  }

  // Halves round each fading by up to 2^-12, so the last trace may take a tick longer to go.
  const double memory = foam_memory * clock_.rate;
  const std::int64_t oldest = wanted - std::llround(memory) - 2;
  const bool runs_on = tick_ && *tick_ < wanted && *tick_ >= oldest;
  const std::int64_t first = runs_on ? *tick_ + 1 : oldest;
  forget();  // In case a launch throws.
  if (!runs_on) {
    for (const auto* tick : {&before_, &after_}) {
      simulation_.device().executor()->clear(tick->address(), tick->view().bytes());
    }
  }
  const fft::StageScope stage(*simulation_.device().executor(), "foam");
  for (std::int64_t tick = first; tick <= wanted && !none_; ++tick) {
    run_tick(tick, static_cast<float>(1 / memory));
  }
  tick_ = wanted;
  return true;
}

void Foam::run_tick(std::int64_t tick, float fading) {
  if (const std::int64_t period = clock_.ticks_a_loop; period > 0) {
    tick = (tick % period + period) % period;
  }
  std::swap(before_, after_);
  FoamRows rows{simulation_.rows(), {}, before_.address(), after_.address(), fading};
  std::ranges::copy(whitecaps_, rows.whitecaps);
  kernels_.columns.run({simulation_.columns_at(static_cast<double>(tick) / clock_.rate)},
                       simulation_.size() / 2, simulation_.cascades());
  kernels_.rows.run(rows, simulation_.size(), simulation_.cascades());
}

void Foam::store(const fft::Sink& sink) const {
  kernels_.store.run({ticks(), sink},
                     {sink.width, sink.height / StoreFoam::rows, simulation_.cascades()});
}

void Foam::write(const float* fields, float* foam) const {
  const int size = simulation_.size();
  BlendFoam body{ticks(), {}, fields, fields + 4 * simulation_.cells(), foam, blend_, size};
  std::ranges::copy(whitecaps_, body.whitecaps);
  kernels_.blend.run(body, {size, size, simulation_.cascades()});
}

}  // namespace spindrift::ocean
