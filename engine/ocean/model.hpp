#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/ocean/kernels/waves.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift::ocean {

/// Sums over waves of the height's variance, alone and with weights.
struct Moments {
  double height = 0;
  double slope = 0;           ///< Times k^2.
  double slope_rate = 0;      ///< Times k^2 and the squared frequency in hertz.
  double breaking_slope = 0;  ///< Times k^2, for the waves that are long enough to break white.

  void add(double variance, const Dispersion& wave);
};

/// Valid settings as the constants that the kernels take, and what follows from them on the host.
class Model {
 public:
  explicit Model(const SeaSettings& settings);

  [[nodiscard]] const SeaSettings& settings() const { return settings_; }
  /// Its pointers are to host memory, which the model and its copies keep alive.
  [[nodiscard]] const WaveSource& source() const { return source_; }
  [[nodiscard]] std::span<const MeasuredRow> rows() const;
  [[nodiscard]] int cascades() const { return static_cast<int>(moments_.size()); }

  /// The wave numbers that a cascade's grid holds.
  [[nodiscard]] Range band(int cascade) const;
  [[nodiscard]] const Moments& moments(int cascade) const { return moments_.at(cascade); }
  /// The setting, or what a measured sea implies.
  [[nodiscard]] double wind_speed() const;

 private:
  SeaSettings settings_;
  std::shared_ptr<const std::vector<MeasuredRow>> rows_;
  WaveSource source_{};
  std::vector<Moments> moments_;
};

/// (x, z), of length 1.
Complex<float> heading_of(double degrees);

/// Over a ring of the wave number plane, by midpoints in log k.
Moments integrate(const WaveSource& source, Range wave_numbers, int rings);

}  // namespace spindrift::ocean
