#include "engine/ocean/measured_rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numeric>

namespace spindrift::ocean {
namespace {

using fft::pi;

constexpr int directions = MeasuredRow::directions;
constexpr double sector = 2 * pi / directions;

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
  // From where waves come, clockwise from north, to where they go, from +x (east) to +z (south).
  const auto heading = [](double degrees) { return (degrees + 90) * pi / 180; };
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
std::span<const MeasuredBand> shortest(std::span<const MeasuredBand> bands) {
  const double from = 0.6 * bands.back().hertz;
  return {std::ranges::lower_bound(bands, from, {}, &MeasuredBand::hertz), bands.end()};
}

void add_scaled(MeasuredRow& sum, const MeasuredRow& row, double factor) {
  sum.total += static_cast<float>(row.total * factor);
  for (int n = 0; n < directions; ++n) {
    sum.along[n] += static_cast<float>(row.along[n] * factor);
  }
}

}  // namespace

std::vector<MeasuredRow> measured_rows(const SeaSettings& settings) {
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

  MeasuredRow first = rows.front();
  MeasuredRow last = rows.back();
  first.hertz = std::max(first.hertz - (rows[1].hertz - first.hertz) / 2, 0.0F);
  last.hertz += (last.hertz - rows[rows.size() - 2].hertz) / 2;
  MeasuredRow tail{.hertz = last.hertz, .total = 0, .along = {}};
  const std::size_t count = shortest(bands).size();
  for (const MeasuredRow& row : std::span(rows).last(count)) {
    add_scaled(tail, row, std::pow(row.hertz / tail.hertz, 5) / static_cast<double>(count));
  }
  rows.insert(rows.begin(), first);
  rows.insert(rows.end(), {last, tail});
  return rows;
}

std::vector<MeasuredRow> gathered_rows(const WaveSource& source, int cascades) {
  constexpr int count = 96;
  const auto steps =
      std::minmax_element(source.cascades, source.cascades + cascades,
                          [](const Cascade& a, const Cascade& b) { return a.step < b.step; });
  const double lowest = 0.8 * source.water.hertz(steps.first->step);
  const double log_step =
      std::log(1.2 * source.water.hertz(steps.second->step * source.size) / lowest) / (count - 1);
  std::vector<MeasuredRow> rows(count + 1);
  for (int n = 0; n <= count; ++n) {
    rows[n].hertz = static_cast<float>(lowest * std::exp(std::min(n, count - 1) * log_step));
  }

  const int size = source.size;
  for (int cell = 0; cell < cascades * size * size; ++cell) {
    const int cascade = cell / (size * size);
    const int i = signed_index(cell % size, size);
    const int j = signed_index(cell / size % size, size);
    if (const double variance = source.variance(cascade, i, j); variance > 0) {
      const double hertz = source.water.hertz(source.cascades[cascade].step * std::hypot(i, j));
      MeasuredRow& row = rows.at(std::lround(std::log(hertz / lowest) / log_step));
      const double density = variance / (row.hertz * std::sinh(log_step));
      row.total += static_cast<float>(density);
      row.along[std::lround(std::atan2(j, i) / sector + directions) % directions] +=
          static_cast<float>(density / sector);
    }
  }
  return rows;
}

double variance_of(std::span<const MeasuredRow> rows) {
  double variance = 0;
  for (std::size_t n = 1; n < rows.size(); ++n) {
    variance += 0.5 * (rows[n].hertz - rows[n - 1].hertz) * (rows[n].total + rows[n - 1].total);
  }
  return variance;
}

double implied_wind(std::span<const MeasuredBand> bands) {
  // Phillips's (1985) equilibrium range, S = 4 beta I g u* / ((2 pi)^3 f^4), with the usual beta
  // and I, and a drag coefficient of 0.0012.
  constexpr double beta_i = 0.012 * 2.5;
  double level = 0;
  const std::span<const MeasuredBand> used = shortest(bands);
  for (const MeasuredBand& band : used) {
    level += band.density * std::pow(band.hertz, 4) / static_cast<double>(used.size());
  }
  const double friction_speed = level * std::pow(2 * pi, 3) / (4 * beta_i * gravity);
  return std::min(friction_speed / std::sqrt(0.0012), limits::wind_speed.high);
}

}  // namespace spindrift::ocean
