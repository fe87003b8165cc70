#include "engine/ocean/measured_rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <functional>
#include <numeric>

#include "engine/ocean/moments.hpp"

namespace spindrift::ocean {
namespace {

using fft::pi;

constexpr int directions = MeasuredRow::directions;
constexpr double sector = 2 * pi / directions;

/// As a share of the measured variance: 1% of the height.
constexpr double most_in_tail = 0.02;

/// From where waves come, clockwise from north, to where they go, from +x (east) to +z (south).
double towards(double degrees_from) { return degrees_from + 90; }

/// The share of a band's variance for a radian, in each sector.
using Fan = std::array<double, directions>;

/// The mean of `weight` over each sector, scaled to integrate to 1.
template <class Weight>
Fan fan_of(Weight weight) {
  constexpr int samples = 4;
  Fan fan{};
  for (int n = 0; n < directions * samples; ++n) {
    fan.at(n / samples) += weight(((n + 0.5) / samples - 0.5) * sector);
  }
  const double total = std::accumulate(fan.begin(), fan.end(), 0.0) * sector;
  for (double& share : fan) {
    share /= total;
  }
  return fan;
}

/// The buoy's own series of two terms is negative somewhere in most bands. The maximum entropy
/// estimate (Lygre and Krogstad 1986) is not, and keeps all four moments; where rounding has left
/// moments that no sea has, the weights of Longuet-Higgins et al. (1963) serve.
Fan measured_fan(const BandDirections& band) {
  const auto heading = [](double degrees) { return towards(degrees) * pi / 180; };
  const std::complex<double> first = std::polar(band.r1, heading(band.alpha1));
  const std::complex<double> second = std::polar(band.r2, 2 * heading(band.alpha2));
  const std::complex<double> pole2 = (second - first * first) / (1 - std::norm(first));
  if (band.r1 < 1 && std::abs(pole2) < 1) {
    const std::complex<double> pole1 = first - pole2 * std::conj(first);
    return fan_of([&](double angle) {
      const std::complex<double> back = std::polar(1.0, -angle);
      return 1 / std::max(std::norm(1.0 - pole1 * back - pole2 * back * back), 1e-12);
    });
  }
  return fan_of([&](double angle) {
    const std::complex<double> back = std::polar(1.0, -angle);
    return std::max(0.5 + std::real(2.0 / 3 * first * back + 1.0 / 6 * second * back * back), 0.0);
  });
}

Fan modelled_fan(const SeaSettings& settings, double ratio) {
  const Spread spread{static_cast<Spread::Law>(settings.spreading), 1};
  return fan_of([&](double angle) {
    const double from_wind = std::remainder(angle - settings.direction * pi / 180, 2 * pi);
    return spread.at(static_cast<float>(ratio), static_cast<float>(from_wind));
  });
}

/// The bands from which the tail and the wind are taken: one alone is too noisy.
std::span<const MeasuredRow> shortest(std::span<const MeasuredRow> rows) {
  const float from = 0.6F * rows.back().hertz;
  return {std::ranges::lower_bound(rows, from, {}, &MeasuredRow::hertz), rows.end()};
}

double trapezoids(std::span<const MeasuredRow> rows) {
  double variance = 0;
  for (std::size_t n = 1; n < rows.size(); ++n) {
    variance += 0.5 * (rows[n].hertz - rows[n - 1].hertz) * (rows[n].total + rows[n - 1].total);
  }
  return variance;
}

void add_scaled(MeasuredRow& sum, const MeasuredRow& row, double factor) {
  sum.total += static_cast<float>(row.total * factor);
  for (int n = 0; n < directions; ++n) {
    sum.along[n] += static_cast<float>(row.along[n] * factor);
  }
}

/// For each direction of a table, the degrees that it covers in each sector.
std::vector<Fan> table_fans(std::span<const double> degrees) {
  const auto wrapped = [](double angle) { return angle - 360 * std::floor(angle / 360); };
  std::vector<double> sorted(degrees.size());
  std::ranges::transform(degrees, sorted.begin(), wrapped);
  std::ranges::sort(sorted);
  std::vector<double> gaps(sorted.size());  // Each is the one before that direction.
  std::adjacent_difference(sorted.begin(), sorted.end(), gaps.begin());
  gaps.front() += 360 - sorted.back();
  // A table of only a part of the compass has one gap that is far wider than the others.
  std::vector<double> widest = gaps;
  std::ranges::sort(widest, std::greater());
  const auto reach = [&](double gap, double other) {
    return (gap > 1.5 * widest[1] ? other : gap) / 2;
  };

  std::vector<Fan> fans;
  for (const double from : degrees) {
    const std::size_t place = std::ranges::find(sorted, wrapped(from)) - sorted.begin();
    const double next_gap = gaps[(place + 1) % gaps.size()];
    const double before = reach(gaps[place], next_gap);
    const double width = before + reach(next_gap, gaps[place]);
    const int pieces = static_cast<int>(std::ceil(width));
    Fan& fan = fans.emplace_back();
    for (int piece = 0; piece < pieces; ++piece) {
      // Sharing each piece between two sectors keeps its mean direction.
      const double at =
          wrapped(towards(from - before + (piece + 0.5) * width / pieces)) * directions / 360;
      const auto lower = static_cast<int>(at);
      fan.at(lower % directions) += (lower + 1 - at) * width / pieces;
      fan.at((lower + 1) % directions) += (at - lower) * width / pieces;
    }
  }
  return fans;
}

/// Adds rows for the outer halves of the first and last bands, and for the tail.
void add_tail(std::vector<MeasuredRow>& rows) {
  const std::span<const MeasuredRow> used = shortest(rows);
  MeasuredRow last = rows.back();
  last.hertz += (last.hertz - rows[rows.size() - 2].hertz) / 2;
  MeasuredRow tail{.hertz = last.hertz, .total = 0, .along = {}};
  for (const MeasuredRow& row : used) {
    add_scaled(tail, row, std::pow(row.hertz / tail.hertz, 5) / static_cast<double>(used.size()));
  }
  MeasuredRow first = rows.front();
  first.hertz = std::max(first.hertz - (rows[1].hertz - first.hertz) / 2, 0.0F);
  rows.insert(rows.begin(), first);
  rows.push_back(last);

  // A tail that would add to the measured height starts later, after a ramp from nothing. That
  // keeps the ripples, which is what it is for.
  const double allowed = most_in_tail * trapezoids(rows);
  const auto variance_from = [&](double ratio) {
    return tail.total * tail.hertz * std::pow(ratio, -5) * (ratio / 4 + (ratio - 1) / 2);
  };
  double ratio = 1;
  while (ratio < 10 && variance_from(ratio) > allowed) {
    ratio *= 1.01;
  }
  rows.push_back({.hertz = last.hertz, .total = 0, .along = {}});
  rows.push_back({.hertz = static_cast<float>(last.hertz * ratio), .total = 0, .along = {}});
  add_scaled(rows.back(), tail, std::pow(ratio, -5));
}

/// Phillips's (1985) equilibrium range, S = 4 beta I g u* / ((2 pi)^3 f^4), with the usual beta and
/// I, and a drag coefficient of 0.0012.
double implied_wind(std::span<const MeasuredRow> rows) {
  constexpr double beta_i = 0.012 * 2.5;
  double level = 0;
  const std::span<const MeasuredRow> used = shortest(rows);
  for (const MeasuredRow& row : used) {
    level += row.total * std::pow(row.hertz, 4) / static_cast<double>(used.size());
  }
  const double friction_speed = level * std::pow(2 * pi, 3) / (4 * beta_i * gravity);
  return std::min(friction_speed / std::sqrt(0.0012), limits::wind_speed.high);
}

std::vector<MeasuredRow> buoy_rows(const SeaSettings& settings) {
  const std::vector<MeasuredBand>& bands = *settings.measured;
  const double peak = std::ranges::max(bands, {}, &MeasuredBand::density).hertz;
  std::vector<MeasuredRow> rows;
  for (const MeasuredBand& band : bands) {
    // Far from the peak the laws have no data behind them.
    const Fan fan = band.directions
                        ? measured_fan(*band.directions)
                        : modelled_fan(settings, std::clamp(band.hertz / peak, 0.5, 10.0));
    MeasuredRow& row = rows.emplace_back();
    row.hertz = static_cast<float>(band.hertz);
    row.total = static_cast<float>(band.density);
    std::ranges::transform(fan, row.along,
                           [&](double share) { return static_cast<float>(share * band.density); });
  }
  return rows;
}

std::vector<MeasuredRow> table_rows(const DirectionalSpectrum& table) {
  const std::vector<Fan> fans = table_fans(table.degrees);
  std::vector<MeasuredRow> rows;
  for (auto density = table.density.begin(); const double hertz : table.hertz) {
    Fan sum{};
    for (const Fan& fan : fans) {
      std::ranges::transform(
          sum, fan, sum.begin(),
          [here = *density++](double before, double degrees) { return before + here * degrees; });
    }
    MeasuredRow& row = rows.emplace_back();
    row.hertz = static_cast<float>(hertz);
    row.total = static_cast<float>(std::accumulate(sum.begin(), sum.end(), 0.0));
    std::ranges::transform(sum, row.along,
                           [](double part) { return static_cast<float>(part / sector); });
  }
  return rows;
}

}  // namespace

MeasuredSea measured_sea(const SeaSettings& settings) {
  MeasuredSea sea;
  sea.rows = settings.measured ? buoy_rows(settings) : table_rows(*settings.directional);
  sea.wind_speed = implied_wind(sea.rows);
  add_tail(sea.rows);
  sea.variance = trapezoids(std::span(sea.rows).first(sea.rows.size() - 1));
  return sea;
}

std::vector<MeasuredRow> gathered_rows(const WaveSource& source, int cascades) {
  constexpr int count = 96;
  const auto steps =
      std::minmax_element(source.cascades, source.cascades + cascades,
                          [](const Cascade& a, const Cascade& b) { return a.step < b.step; });
  const double lowest = 0.8 * source.spectrum.water.hertz(steps.first->step);
  const double log_step =
      std::log(1.2 * source.spectrum.water.hertz(steps.second->step * source.size) / lowest) /
      (count - 1);
  std::vector<MeasuredRow> rows(count + 1);
  for (int n = 0; n <= count; ++n) {
    rows[n].hertz = static_cast<float>(lowest * std::exp(std::min(n, count - 1) * log_step));
  }

  for (int cascade = 0; cascade < cascades; ++cascade) {
    for_each_wave(source, cascade, [&](int i, int j, double variance) {
      const double hertz =
          source.spectrum.water.hertz(source.cascades[cascade].step * std::hypot(i, j));
      MeasuredRow& row = rows.at(std::lround(std::log(hertz / lowest) / log_step));
      const double density = variance / (row.hertz * std::sinh(log_step));
      row.total += static_cast<float>(density);
      row.along[std::lround(std::atan2(j, i) / sector + directions) % directions] +=
          static_cast<float>(density / sector);
    });
  }
  return rows;
}

}  // namespace spindrift::ocean
