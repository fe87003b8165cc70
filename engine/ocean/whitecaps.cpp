#include "engine/ocean/whitecaps.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift::ocean {
namespace {

/// A surface that is nearly folded always foams, and a gentle one never.
constexpr Range thresholds{0.55, 0.9};
constexpr Range widths{0.01, 0.5};

/// Monahan and O'Muircheartaigh 1980, held where their data end.
double white_share(double wind_speed) {
  return std::min(3.84e-6 * std::pow(wind_speed, 3.41), 0.3);
}

}  // namespace

Breaking breaking_of(const Model& model, int cascade) {
  const Moments& moments = model.moments(cascade);
  const double deviation = model.settings().chop * std::sqrt(moments.slope);  // Of the Jacobian.
  if (moments.breaking_slope <= 0 || deviation <= 0) {
    return {thresholds.low, widths.high};
  }
  double all_breaking = 0;
  for (int other = 0; other < model.cascades(); ++other) {
    all_breaking += model.moments(other).breaking_slope;
  }
  const double wanted = std::max(model.settings().foam * white_share(model.wind_speed()) *
                                     moments.breaking_slope / all_breaking,
                                 1e-12);

  // Rice's formula: a point sinks under z deviations at a rate of f exp(-z^2 / 2), and then by
  // 1 / z more on average. With a width of twice that, each time leaves 0.15 of the foam's memory.
  const double hertz = std::sqrt(moments.slope_rate / moments.slope);
  const double cover_at_zero = hertz * 0.15 * foam_memory;
  const double ideal = std::sqrt(2 * std::log(std::max(cover_at_zero / wanted, 2.0)));
  const double threshold = std::clamp(1 - ideal * deviation, thresholds.low, thresholds.high);
  const double z = (1 - threshold) / deviation;
  // Where the threshold had to be higher than the ideal one, fainter foam makes up for it.
  const double excess = std::max(cover_at_zero * std::exp(-z * z / 2) / wanted, 1.0);
  return {threshold, std::clamp(2 * deviation / z * std::sqrt(excess), widths.low, widths.high)};
}

}  // namespace spindrift::ocean
