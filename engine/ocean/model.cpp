#include "engine/ocean/model.hpp"

#include <algorithm>
#include <cmath>

#include "engine/ocean/measured_rows.hpp"

namespace spindrift::ocean {
namespace {

using fft::pi;

/// A smaller tile starts at this many of its own steps. Fewer, and its few longest waves would show
/// the tiling; more, and the larger tile would need a fine grid to reach them.
constexpr int first_step = 8;

/// The dimensionless fetch at which JONSWAP's sea is fully grown.
constexpr double longest_fetch = 12'500;

/// In radians a metre. Waves under a metre and a half long break without trapping air.
constexpr double shortest_breaker = 4;

static_assert(static_cast<int>(Spreading::donelan) == Spread::donelan);

WindSea wind_sea(const SeaSettings& settings) {
  const double speed = settings.wind_speed;
  WindSea wind{};
  wind.heading = heading_of(settings.direction);
  if (settings.spectrum == Spectrum::phillips) {
    wind.model = WindSea::phillips;
    wind.spread.law = Spread::phillips;
    wind.scale = static_cast<float>(settings.phillips_constant);
    wind.longest_wave = static_cast<float>(speed * speed / gravity);
    return wind;
  }
  const bool grown = settings.spectrum == Spectrum::pierson_moskowitz;
  const double fetch =
      std::min(1000 * settings.fetch_km * gravity / (speed * speed), longest_fetch);
  const double youth = grown ? 0.877 : 22 / std::cbrt(fetch);
  wind.model = grown ? WindSea::pierson_moskowitz : WindSea::jonswap;
  wind.spread = {static_cast<Spread::Law>(settings.spreading), static_cast<float>(youth)};
  wind.scale = static_cast<float>(grown ? 0.0081 : 0.076 * std::pow(fetch, -0.22));
  wind.inverse_peak = static_cast<float>(speed / (youth * gravity));
  if (settings.spectrum == Spectrum::tma) {
    wind.shoaling = static_cast<float>(std::sqrt(settings.depth.value_or(0) / gravity));
  }
  return wind;
}

Swell swell_of(const SeaSettings& settings) {
  return {.heading = heading_of(settings.swell_direction),
          .variance = static_cast<float>(std::pow(settings.swell_height / 4, 2)),
          .inverse_peak = static_cast<float>(settings.swell_period / (2 * pi))};
}

Cascade cascade_of(const SeaSettings& settings, double side) {
  const int size = settings.resolution;
  Cascade cascade{.step = 2 * pi / side, .inner = 1, .outer = size * size, .columns = size / 2};
  if (settings.amplitudes) {
    return cascade;
  }
  for (const double other : settings.tiles) {
    if (other > side) {
      cascade.inner = first_step * first_step;
    } else if (other < side) {
      const double edge = std::min<double>(first_step * side / other, size);
      cascade.outer = std::min(cascade.outer, static_cast<int>(std::ceil(edge * edge)));
      cascade.columns = std::min(cascade.columns, static_cast<int>(std::ceil(edge)));
    }
  }
  return cascade;
}

Moments sum_given(const WaveSource& source, int cascade) {
  Moments moments;
  const int half = source.size / 2;
  for (int j = -half; j < half; ++j) {
    for (int i = -half; i < half; ++i) {
      if (const float variance = source.variance(cascade, i, j); variance > 0) {
        const double k = source.cascades[cascade].step * std::sqrt(i * i + j * j);
        moments.add(variance, source.water.at(static_cast<float>(k)));
      }
    }
  }
  return moments;
}

}  // namespace

Complex<float> heading_of(double degrees) {
  const std::complex<float> heading(std::polar(1.0, degrees * pi / 180));
  return {heading.real(), heading.imag()};
}

void Moments::add(double variance, const Dispersion& wave) {
  const double steepness = variance * wave.k * wave.k;
  const double hertz = wave.omega / (2 * pi);
  height += variance;
  slope += steepness;
  slope_rate += steepness * hertz * hertz;
  breaking_slope += wave.k < shortest_breaker ? steepness : 0;
}

Moments integrate(const WaveSource& source, Range wave_numbers, int rings) {
  Moments moments;
  const double log_step = std::log(wave_numbers.high / wave_numbers.low) / rings;
  for (int ring = 0; ring < rings && log_step > 0; ++ring) {
    const double k = wave_numbers.low * std::exp((ring + 0.5) * log_step);
    const Dispersion wave = source.water.at(static_cast<float>(k));
    moments.add(source.along_k(wave) * k * log_step, wave);
  }
  return moments;
}

Model::Model(const SeaSettings& settings) : settings_(settings) {
  source_.water = {settings.depth.value_or(0)};
  source_.wind = wind_sea(settings);
  source_.swell = swell_of(settings);
  source_.loop = settings.loop.value_or(0);
  source_.size = settings.resolution;
  source_.seed = settings.seed;
  if (settings.amplitudes) {
    source_.given = reinterpret_cast<const Complex<float>*>(settings.amplitudes->data());
  } else if (settings.measured) {
    rows_ = std::make_shared<const std::vector<MeasuredRow>>(measured_rows(settings));
    source_.measured = {rows_->data(), static_cast<int>(rows_->size())};
  }
  for (int cascade = 0; cascade < std::ssize(settings.tiles); ++cascade) {
    source_.cascades[cascade] = cascade_of(settings, settings.tiles[cascade]);
    moments_.push_back(settings.amplitudes ? sum_given(source_, cascade)
                                           : integrate(source_, band(cascade), 64));
  }
}

std::span<const MeasuredRow> Model::rows() const {
  return {source_.measured.rows, static_cast<std::size_t>(source_.measured.count)};
}

Range Model::band(int cascade) const {
  const Cascade& cells = source_.cascades[cascade];
  // A square grid holds as many waves as the disc of this radius.
  const double top = std::min(std::sqrt(cells.outer), source_.size / std::sqrt(pi));
  const double bottom = std::sqrt(cells.inner);
  return {bottom * cells.step, std::max(top, bottom) * cells.step};
}

double Model::wind_speed() const {
  return settings_.measured ? implied_wind(*settings_.measured) : settings_.wind_speed;
}

}  // namespace spindrift::ocean
