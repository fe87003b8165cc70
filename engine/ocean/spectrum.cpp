#include "spindrift/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

#include "engine/ocean/measured_rows.hpp"
#include "engine/ocean/whitecaps.hpp"

namespace spindrift {
namespace {

using fft::pi;
using ocean::Dispersion;

/// From waves of 600 km to ripples of under a millimetre.
constexpr Range all_waves{1e-5, 1e4};

double per_hertz(double per_k, const Dispersion& wave) { return per_k * 2 * pi / wave.group_speed; }

/// Newton's method on log omega against log k, whose slope is between 1/2 and 3/2.
Dispersion wave_at(const ocean::Medium& water, double hertz) {
  Dispersion wave = water.at(1);
  for (int step = 0; step < 12; ++step) {
    const double ratio = 2 * pi * hertz / wave.omega;
    if (std::abs(ratio - 1) < 1e-6) {
      break;
    }
    const double k = wave.k * std::pow(ratio, wave.omega / (wave.k * wave.group_speed));
    wave = water.at(static_cast<float>(std::clamp(k, all_waves.low, all_waves.high)));
  }
  return wave;
}

}  // namespace

struct SeaSpectrum::Parts {
  explicit Parts(const SeaSettings& settings) : model(settings), source(model.source()) {
    if (settings.amplitudes) {
      gathered = ocean::gathered_rows(source, model.cascades());
      source.measured = {gathered.data(), static_cast<int>(gathered.size())};
    }
  }

  void require_cascade(int cascade) const {
    require_in_range("cascade", cascade, {0, model.cascades() - 1.0});
  }

  /// The frequency of the highest density, or 0.
  [[nodiscard]] double peak() const {
    double best = 0;
    double highest = 0;
    Range ring = all_waves;
    // Steps of under 2% in frequency, then of a hundredth of that around the best.
    for (const int steps : {1200, 200}) {
      const double ratio = std::pow(ring.high / ring.low, 1.0 / steps);
      double k = ring.low;
      for (int step = 0; step < steps; ++step, k *= ratio) {
        const Dispersion wave = source.water.at(static_cast<float>(k));
        if (const double density = per_hertz(source.along_k(wave), wave); density > highest) {
          highest = density;
          best = k;
        }
      }
      if (highest == 0) {
        return 0;
      }
      ring = {best / ratio, best * ratio};
    }
    return source.water.hertz(best);
  }

  ocean::Model model;
  std::vector<ocean::MeasuredRow> gathered;
  ocean::WaveSource source;  ///< The model's, with the user's amplitudes as a table.
};

SeaSpectrum::SeaSpectrum(const SeaSettings& settings) {
  validate(settings);
  parts_ = std::make_shared<const Parts>(settings);
}

double SeaSpectrum::height() const {
  const ocean::Model& model = parts_->model;
  double variance = 0;
  if (model.settings().amplitudes) {
    for (int cascade = 0; cascade < model.cascades(); ++cascade) {
      variance += model.moments(cascade).height;
    }
  } else if (model.settings().measured) {
    variance = ocean::variance_of(model.rows());
  } else {
    variance = ocean::integrate(parts_->source, all_waves, 1600).height;
  }
  return 4 * std::sqrt(variance);
}

double SeaSpectrum::peak_period() const {
  const double peak = parts_->peak();
  return peak > 0 ? 1 / peak : 0;
}

double SeaSpectrum::peak_direction() const {
  const double peak = parts_->peak();
  std::complex<double> sum;
  for (int degrees = 0; degrees < 360; ++degrees) {
    sum += std::polar(density(peak, degrees), degrees * pi / 180);
  }
  return std::arg(sum) * 180 / pi;
}

double SeaSpectrum::wind_speed() const { return parts_->model.wind_speed(); }

double SeaSpectrum::density(double hertz) const {
  if (!(hertz > 0)) {
    return 0;
  }
  const Dispersion wave = wave_at(parts_->source.water, hertz);
  return per_hertz(parts_->source.along_k(wave), wave);
}

double SeaSpectrum::density(double hertz, double degrees) const {
  if (!(hertz > 0) || !std::isfinite(degrees)) {
    return 0;
  }
  const ocean::WaveSource& source = parts_->source;
  const Dispersion wave = wave_at(source.water, hertz);
  const auto i = static_cast<float>(std::cos(degrees * pi / 180));
  const auto j = static_cast<float>(std::sin(degrees * pi / 180));
  const double in_plane = source.measured.count > 0
                              ? source.measured.density(wave, i, j)
                              : source.wind.density(wave, i, j) + source.swell.density(wave, i, j);
  return per_hertz(in_plane * wave.k, wave);
}

double SeaSpectrum::hertz(double wave_number) const {
  return parts_->source.water.hertz(wave_number);
}

double SeaSpectrum::slope_variance(Range wave_numbers) const {
  const Range ring{std::max(wave_numbers.low, all_waves.low),
                   std::min(wave_numbers.high, all_waves.high)};
  const double octaves = ring.high > ring.low ? std::log2(ring.high / ring.low) : 0;
  return ocean::integrate(parts_->source, ring, static_cast<int>(16 * octaves) + 8).slope;
}

Range SeaSpectrum::band(int cascade) const {
  parts_->require_cascade(cascade);
  return parts_->model.band(cascade);
}

double SeaSpectrum::foam_threshold(int cascade) const {
  parts_->require_cascade(cascade);
  return ocean::breaking_of(parts_->model, cascade).threshold;
}

double spectrum_height(const SeaSettings& settings) { return SeaSpectrum(settings).height(); }

}  // namespace spindrift
