#pragma once

#include <optional>

#include "spindrift/gauge.hpp"

namespace spindrift::overlay {

/// Measures a sea's significant wave height from its surface, at scattered places.
class HeightMeter {
 public:
  /// For each frame in which the height is wanted. It asks the gauge, which has these settings,
  /// when they change and once in a second of the sea's time. It never waits for the answer.
  void update(Gauge& gauge, const SeaSettings& settings, double seconds);
  /// Waits for an answer that is on its way.
  void finish();

  /// Four standard deviations, in metres. Unset until the first answer.
  [[nodiscard]] std::optional<double> height() const { return height_; }

 private:
  std::optional<Reading> reading_;
  std::optional<SeaSettings> asked_about_;
  double asked_at_ = 0;
  std::optional<double> height_;
};

}  // namespace spindrift::overlay
