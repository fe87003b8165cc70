#include "engine/ocean/whitecaps.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift::ocean {
namespace {

/// The squeeze s = -(Dxx + Dzz) is Gaussian, and in a usual spread of directions the Jacobian is
/// about 1 - s + s^2 / 5.
double jacobian_at(double squeeze) { return 1 - squeeze + squeeze * squeeze / 5; }

/// A surface that is nearly folded always foams, and a gentle one never.
constexpr Range squeezes{0.1, 0.5};
constexpr Range widths{0.01, 0.5};

/// Monahan and O'Muircheartaigh 1980, held where their data end.
double white_share(double wind_speed) {
  return std::min(3.84e-6 * std::pow(wind_speed, 3.41), 0.3);
}

}  // namespace

Breaking breaking_of(const Model& model, int cascade) {
  const Moments& moments = model.moments(cascade);
  const double deviation = model.settings().chop * std::sqrt(moments.squeeze);
  if (moments.breaking_slope <= 0 || deviation <= 0) {
    return {jacobian_at(squeezes.high), widths.high};
  }
  double all_breaking = 0;
  for (int other = 0; other < model.cascades(); ++other) {
    all_breaking += model.moments(other).breaking_slope;
  }
  const double wanted = std::max(model.settings().foam * white_share(model.state().wind_speed) *
                                     moments.breaking_slope / all_breaking,
                                 1e-12);

  // Rice's formula: a point passes z deviations at a rate of f exp(-z^2 / 2), and then by
  // 1 / z more on average. With a width of twice that, each time leaves 0.15 of the foam's memory.
  const double hertz = std::sqrt(moments.slope_rate / moments.slope);
  const double cover_at_zero = hertz * 0.15 * foam_memory;
  const double ideal = std::sqrt(2 * std::log(std::max(cover_at_zero / wanted, 2.0)));
  const double squeeze = std::clamp(ideal * deviation, squeezes.low, squeezes.high);
  const double z = squeeze / deviation;
  // Where the squeeze had to be less than the ideal one, fainter foam makes up for it.
  const double excess = std::max(cover_at_zero * std::exp(-z * z / 2) / wanted, 1.0);
  const double width = 2 * deviation / z * (1 - 0.4 * squeeze) * std::sqrt(excess);
  return {jacobian_at(squeeze), std::clamp(width, widths.low, widths.high)};
}

}  // namespace spindrift::ocean
