#pragma once

#include <optional>

#include "engine/ocean/kernels/subsurface.hpp"
#include "engine/ocean/simulation.hpp"

namespace spindrift::ocean {

/// A gauge's fields, velocities and accelerations too, for one resolution and number of cascades.
/// One thread at a time.
class Surveyor {
 public:
  /// The settings must be valid, here and in retune().
  Surveyor(const Device& device, const SeaSettings& settings);

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  void retune(const SeaSettings& settings);

  /// Simulates, unless the fields are of that time already.
  void move_to(double seconds);
  /// `survey` has its places, answers, count and wake; the rest is filled in here.
  void run(Survey survey) const;
  /// After run(): gives the answers the motion and pressure at these elevations, in device memory.
  void descend(const Survey& survey, const float* elevations);

 private:
  struct Kernels {
    fft::Pass<RateColumns> columns;
    fft::Pass<RateRows> rows;
    fft::ForEach<Survey> survey;
    fft::ForEach<SumWaves> sum;
    fft::ForEach<GatherWaves> gather;
  };

  Simulation simulation_;
  DeviceArray<fft::Texel<float>> planes_;
  DeviceArray<Kinematics<float>> sums_;
  Kernels kernels_;
  std::optional<double> seconds_;
};

}  // namespace spindrift::ocean
