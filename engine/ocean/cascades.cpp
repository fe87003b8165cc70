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

WindSea wind_sea(const SeaSettings& settings) {
  const double speed = settings.wind_speed;
  const std::complex<double> heading = std::polar(1.0, settings.direction * pi / 180);
  WindSea wind{};
  wind.heading = {static_cast<float>(heading.real()), static_cast<float>(heading.imag())};
  if (settings.spectrum == Spectrum::phillips) {
    wind.model = Model::phillips;
    wind.scale = static_cast<float>(settings.phillips_constant);
    wind.longest_wave = static_cast<float>(speed * speed / gravity);
  } else {
    const double fetch =
        std::min(1000 * settings.fetch_km * gravity / (speed * speed), longest_fetch);
    wind.model = Model::jonswap;
    wind.scale = static_cast<float>(0.076 * std::pow(fetch, -0.22));
    wind.inverse_peak = static_cast<float>(speed * std::cbrt(fetch) / (22 * gravity));
  }
  return wind;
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

/// Over a ring of the wave number plane, by midpoints in log k and in the angle. Every spreading is
/// even, so one side of the wind stands for both.
Moments integrate(const WindSea& wind, double from, double to, int rings, int angles) {
  Moments moments;
  const double log_step = std::log(to / from) / rings;
  for (int ring = 0; ring < rings; ++ring) {
    const double k = from * std::exp((ring + 0.5) * log_step);
    for (int angle = 0; angle < angles; ++angle) {
      const double density =
          wind.density(static_cast<float>(k), static_cast<float>((angle + 0.5) * pi / angles));
      moments.add(density * k * k * log_step * 2 * pi / angles, k * k);
    }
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
  source.wind = wind_sea(settings);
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
            : integrate(source.wind, std::sqrt(band.inner) * band.step, top * band.step, 32, 4);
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
    variance = ocean::integrate(source.wind, 1e-5, 1e4, 800, 16).zeroth;
  }
  return 4 * std::sqrt(variance);
}

}  // namespace spindrift
