#pragma once

#include <optional>

#include "engine/ocean/kernels/gauge.hpp"
#include "engine/ocean/simulation.hpp"

namespace spindrift::ocean {

/// A gauge's fields, velocities too, for one resolution and number of cascades. One thread at a
/// time.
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

 private:
  struct Kernels {
    fft::Pass<VelocityColumns> columns;
    fft::Pass<VelocityRows> rows;
    fft::ForEach<Survey> survey;
  };

  Simulation simulation_;
  DeviceArray<fft::Texel<float>> planes_;
  Kernels kernels_;
  std::optional<double> seconds_;
};

}  // namespace spindrift::ocean
