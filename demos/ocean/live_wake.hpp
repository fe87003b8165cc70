#pragma once

#include <future>
#include <optional>

#include "demos/bodies/fleet.hpp"
#include "demos/ocean/live_ocean.hpp"
#include "spindrift/wake.hpp"

namespace spindrift::demo {

/// The boat's wake and the ripples of clicks, on one engine. The patch exists only while something
/// has lately stirred the water, so a quiet scene does not pay for it.
class LiveWake {
 public:
  /// With `warm_up`, a worker thread compiles the kernels before they are needed.
  LiveWake(const Engine& engine, bool warm_up);

  /// Takes effect in update().
  void splash(Place place, double radius);
  /// Moves on to a time, publishes, and adds itself to the ocean's gauge. `fleet` may be null.
  void update(LiveOcean& live, double seconds, const Fleet* fleet);

  /// Null while the water is quiet.
  [[nodiscard]] const Wake* wake() const { return wake_ ? &*wake_ : nullptr; }

 private:
  struct Splash {
    Place place;
    double radius;
  };

  [[nodiscard]] Place centre_behind(const Hull& hull) const;
  void lay_track(Wake& wake, const Hull& hull) const;

  WakeSettings settings_;
  std::future<void> warming_up_;
  std::optional<Wake> wake_;
  bool refused_ = false;  // It could not be made, and the boat goes on without it.
  std::optional<Splash> splash_;
  Place centre_;
  std::optional<double> seconds_;
  double stirred_at_ = 0;
};

}  // namespace spindrift::demo
