#include "engine/ocean/cascades.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift {
namespace ocean {
namespace {

using fft::pi;

/// A smaller tile starts at this many of its own steps. Fewer, and its few longest waves would show
/// the tiling; more, and the larger tile would need a fine grid to reach them.
constexpr int first_step = 8;

/// The dimensionless fetch at which JONSWAP's sea is fully grown.
constexpr double longest_fetch = 12'500;

static_assert(static_cast<int>(Spreading::donelan) == Spread::donelan);

Complex<float> heading_of(double degrees) {
  const std::complex<float> heading(std::polar(1.0, degrees * pi / 180));
  return {heading.real(), heading.imag()};
}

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

/// Sums of variance, and of variance times the squared wave number.
struct Moments {
  double zeroth = 0;
  double second = 0;

  void add(double variance, double squared_wave_number) {
    zeroth += variance;
    second += variance * squared_wave_number;
  }
};

/// Over a ring of the wave number plane, by midpoints in log k.
Moments integrate(const WaveSource& source, double from, double to, int rings) {
  Moments moments;
  const double log_step = std::log(to / from) / rings;
  for (int ring = 0; ring < rings; ++ring) {
    const double k = from * std::exp((ring + 0.5) * log_step);
    const Dispersion wave = source.water.at(static_cast<float>(k));
    moments.add((source.wind.along_k(wave) + source.swell.along_k(wave)) * k * log_step, k * k);
  }
  return moments;
}

Moments sum_given(const SeaSettings& settings, WaveSource source, int cascade) {
  Moments moments;
  const int half = source.size / 2;
  source.given = reinterpret_cast<const Complex<float>*>(settings.amplitudes->data());
  for (int j = -half; j < half; ++j) {
    for (int i = -half; i < half; ++i) {
      moments.add(source.variance(cascade, i, j), i * i + j * j);
    }
  }
  return moments;
}

}  // namespace

WaveSource wave_source(const SeaSettings& settings) {
  WaveSource source{};
  source.water = {settings.depth.value_or(0)};
  source.wind = wind_sea(settings);
  source.swell = swell_of(settings);
  source.loop = settings.loop.value_or(0);
  source.size = settings.resolution;
  source.seed = settings.seed;
  std::ranges::transform(settings.tiles, source.cascades,
                         [&](double side) { return cascade_of(settings, side); });
  return source;
}

double typical_wave_number(const SeaSettings& settings, const WaveSource& source, int cascade) {
  const Cascade& band = source.cascades[cascade];
  const double top = std::min(std::sqrt(band.outer), source.size / std::sqrt(2.0));
  const bool given = settings.amplitudes != nullptr;
  const Moments moments =
      given ? sum_given(settings, source, cascade)
            : integrate(source, std::sqrt(band.inner) * band.step, top * band.step, 64);
  if (moments.zeroth <= 0) {
    return top;
  }
  return std::sqrt(moments.second / moments.zeroth) / (given ? 1 : band.step);
}

}  // namespace ocean

double spectrum_height(const SeaSettings& settings) {
  validate(settings);
  const ocean::WaveSource source = ocean::wave_source(settings);
  double variance = 0;
  if (settings.amplitudes) {
    for (int cascade = 0; cascade < std::ssize(settings.tiles); ++cascade) {
      variance += ocean::sum_given(settings, source, cascade).zeroth;
    }
  } else {
    // From waves of 600 km to ripples of under a millimetre.
    variance = ocean::integrate(source, 1e-5, 1e4, 1600).zeroth;
  }
  return 4 * std::sqrt(variance);
}

}  // namespace spindrift
