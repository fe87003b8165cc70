#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/ocean/kernels/foam.hpp"
#include "engine/ocean/simulation.hpp"

namespace spindrift::ocean {

/// The foam of a Simulation, which must outlive it. One thread at a time.
class Foam {
 public:
  explicit Foam(const Simulation& simulation);

  /// Follows the simulation's new settings from the next tick on.
  void retune();
  /// Makes the next advance() replay.
  void forget() { tick_.reset(); }

  /// Runs the ticks up to the one after `seconds`, and returns whether there were any. It must not
  /// come between the two passes of a frame.
  bool advance(double seconds);
  /// How far the last advance() was from the tick before it to the tick after.
  [[nodiscard]] float blend() const { return blend_; }

  /// Both ticks, into a sink of pairs.
  void store(const fft::Sink& sink) const;
  /// The foam at the last advance(), given the fields of that time. Both are device memory.
  void write(const float* fields, float* foam) const;

 private:
  struct Kernels {
    fft::Pass<FoamColumns> columns;
    fft::Pass<FoamRows> rows;
    fft::ForEach<StoreFoam> store;
    fft::ForEach<BlendFoam> blend;
  };

  /// A loop has a whole number of ticks.
  struct Clock {
    double loop = 0;
    std::int64_t ticks_a_loop = 0;
    double rate = 0;

    bool operator==(const Clock&) const = default;
  };

  void run_tick(std::int64_t tick, float fading);
  [[nodiscard]] FoamTicks ticks() const { return {before_.address(), after_.address()}; }

  const Simulation& simulation_;
  DeviceArray<fft::Half> before_;
  DeviceArray<fft::Half> after_;
  Kernels kernels_;

  std::array<Whitecap, most_cascades> whitecaps_{};
  bool none_ = false;
  Clock clock_;
  std::optional<std::int64_t> tick_;  ///< That of `after_`.
  float blend_ = 0;
};

}  // namespace spindrift::ocean
