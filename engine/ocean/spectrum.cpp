#include "spindrift/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

#include "engine/ocean/losses.hpp"
#include "engine/ocean/whitecaps.hpp"

namespace spindrift {
namespace {

using fft::pi;
using ocean::all_waves;
using ocean::Dispersion;

double per_hertz(double per_k, const Dispersion& wave) { return per_k * 2 * pi / wave.group_speed; }

}  // namespace

struct SeaSpectrum::Parts {
  explicit Parts(const SeaSettings& settings) : model(settings), spectrum(model.source().spectrum) {
    if (model.is_discrete()) {
      gathered = ocean::gathered_rows(model.source(), model.cascades());
      spectrum.measured = {gathered.data(), static_cast<int>(gathered.size())};
    }
  }

  void require_cascade(int cascade) const {
    require_in_range("cascade", cascade, {0, model.cascades() - 1.0});
  }

  [[nodiscard]] Dispersion wave_at(double hertz) const {
    return spectrum.water.at(static_cast<float>(ocean::wave_number(spectrum.water, hertz)));
  }

  /// Null unless the sea is one, with a height.
  [[nodiscard]] const ocean::RegularWave* regular() const {
    return model.source().regular.amplitude > 0 ? &model.source().regular : nullptr;
  }

  /// The frequency of the highest density, or 0.
  [[nodiscard]] double peak() const {
    const ocean::RegularWave* wave = regular();
    return wave != nullptr ? model.source().hertz(wave->cascade, wave->i, wave->j)
                           : spectrum.water.hertz(ocean::peak_wave_number(spectrum));
  }

  ocean::Model model;
  std::vector<ocean::MeasuredRow> gathered;
  ocean::WaveSpectrum spectrum;  ///< The model's, or its single waves as a table.
};

SeaSpectrum::SeaSpectrum(const SeaSettings& settings) {
  validate(settings);
  parts_ = std::make_shared<const Parts>(settings);
}

SeaSettings SeaSpectrum::settings() const { return parts_->model.settings(); }

std::vector<std::string> SeaSpectrum::losses() const { return ocean::losses_of(parts_->model); }

double SeaSpectrum::height() const {
  const ocean::Model& model = parts_->model;
  return model.is_discrete() ? model.held_height() : model.state().height;
}

double SeaSpectrum::peak_period() const {
  const double peak = parts_->peak();
  return peak > 0 ? 1 / peak : 0;
}

double SeaSpectrum::peak_direction() const {
  if (const ocean::RegularWave* wave = parts_->regular()) {
    return std::atan2(wave->j, wave->i) * 180 / pi;
  }
  const double peak = parts_->peak();
  std::complex<double> sum;
  for (int degrees = 0; degrees < 360; ++degrees) {
    sum += std::polar(density(peak, degrees), degrees * pi / 180);
  }
  return std::arg(sum) * 180 / pi;
}

double SeaSpectrum::wind_speed() const { return parts_->model.state().wind_speed; }

double SeaSpectrum::density(double hertz) const {
  if (!(hertz > 0)) {
    return 0;
  }
  const Dispersion wave = parts_->wave_at(hertz);
  return per_hertz(parts_->spectrum.along_k(wave), wave);
}

double SeaSpectrum::density(double hertz, double degrees) const {
  if (!(hertz > 0) || !std::isfinite(degrees)) {
    return 0;
  }
  const Dispersion wave = parts_->wave_at(hertz);
  const auto i = static_cast<float>(std::cos(degrees * pi / 180));
  const auto j = static_cast<float>(std::sin(degrees * pi / 180));
  return per_hertz(parts_->spectrum.density(wave, i, j) * wave.k, wave);
}

double SeaSpectrum::hertz(double wave_number) const {
  return parts_->spectrum.water.hertz(wave_number);
}

double SeaSpectrum::slope_variance(Range wave_numbers) const {
  const Range ring{std::max(wave_numbers.low, all_waves.low),
                   std::min(wave_numbers.high, all_waves.high)};
  const double octaves = ring.high > ring.low ? std::log2(ring.high / ring.low) : 0;
  return ocean::integrate(parts_->spectrum, ring, static_cast<int>(16 * octaves) + 8).slope;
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
