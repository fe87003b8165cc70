#pragma once

#include <span>
#include <vector>

#include "engine/ocean/kernels/wake.hpp"
#include "fft/pass.hpp"
#include "spindrift/wake.hpp"

namespace spindrift::ocean {

/// A wake's state and its passes. All that it is given must be valid. One thread at a time.
class WakeSolver {
 public:
  WakeSolver(const Device& device, const WakeSettings& settings);

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] const WakeSettings& settings() const { return settings_; }
  [[nodiscard]] Place centre() const { return centre_; }

  void splash(Place place, double radius, double height);
  void advance(double seconds, Place centre, std::span<const Hull> hulls);

  void store(const fft::Sink& sink) const;
  /// Works out the velocities, if it has not since the last step.
  [[nodiscard]] WakeSurface surface_with_motion();
  [[nodiscard]] double energy() const;

 private:
  struct Kernels {
    fft::Pass<WakeOut> out;
    fft::Pass<WakeTurn> turn;
    fft::Pass<WakeBack> back;
    fft::ForEach<StoreWake> store;
  };

  enum Field { heights, psi, foam, rise, potential, fields };

  struct Splash {
    Place place;
    double radius;
    double height;
  };

  /// `hulls` are where they will be `ahead` seconds after the step.
  void step(double seconds, Place centre, std::span<const Hull> hulls, double ahead);
  void run(const WakeOut& out, double seconds, bool finds_motion, const WakeBack& back) const;
  [[nodiscard]] WakeColumns columns(Field real, Field imaginary,
                                    const DeviceArray<float>& spectrum) const;
  [[nodiscard]] Blob blob(Place place, double length, double beam, double height) const;
  [[nodiscard]] Patch patch() const;
  [[nodiscard]] WakeSurface surface() const;
  [[nodiscard]] std::size_t cells() const;
  [[nodiscard]] float* field(Field which) const { return state_.address() + which * cells(); }

  Device device_;
  WakeSettings settings_;
  DeviceArray<float> state_;
  DeviceArray<float> outward_;
  DeviceArray<float> homeward_;
  DeviceArray<float> rates_;
  Kernels kernels_;

  Place centre_;
  std::vector<Splash> splashes_;
  bool motion_is_known_ = true;
};

}  // namespace spindrift::ocean
