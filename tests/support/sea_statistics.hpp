#pragma once

#include <functional>
#include <span>
#include <vector>

#include "spindrift/gauge.hpp"

// What an engineer would measure of a sea with wave gauges. It shares no code with the product.

namespace spindrift::test {

/// Seeded places in a square that reaches this far from the origin.
std::vector<Place> scattered(int count, double reach, unsigned seed);

std::vector<float> heights_of(const Reading& reading);

struct SeaStatistics {
  double mean_level = 0;
  double height = 0;  ///< Four standard deviations.
  double peak_period = 0;
  double direction = 0;  ///< Where the waves go, from the covariance of height and velocity.
  double band_hertz = 0;
  std::vector<double> density;  ///< By Welch's method, at multiples of `band_hertz`.

  /// The relative L2 error of `density`.
  [[nodiscard]] double error_from(const std::function<double(double hertz)>& expected) const;
};

/// From `segments` half-overlapping Hann windows of 128 samples, `step` seconds apart.
SeaStatistics measure_sea(Gauge& gauge, std::span<const Place> places, double step, int segments);

/// In m^2/Hz, as a function of hertz.
std::function<double(double)> jonswap_density(double height, double period, double gamma = 3.3);

/// By bisection on the dispersion relation. A depth of 0 is endless.
double wave_number_for(double period, double depth);

}  // namespace spindrift::test
