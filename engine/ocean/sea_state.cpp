#include "engine/ocean/sea_state.hpp"

#include <algorithm>
#include <cmath>

#include "engine/ocean/moments.hpp"

namespace spindrift::ocean {
namespace {

using fft::pi;

/// The dimensionless fetch at which JONSWAP's sea is fully grown.
constexpr double longest_fetch = 12'500;

/// In radians.
constexpr float swell_spread = 0.15F;

static_assert(static_cast<int>(Spreading::none) == Spread::none);

// JONSWAP's laws of growth, in the dimensionless fetch g F / U^2. Youth is omega_p U / g.
double alpha_at(double fetch) { return 0.076 * std::pow(fetch, -0.22); }
double youth_at(double fetch) { return 22 / std::cbrt(fetch); }
double youth_for(double alpha) { return youth_at(1) * std::pow(alpha / alpha_at(1), 1 / 0.66); }

AmplitudeModel model_of(const SeaSettings& settings) {
  if (settings.amplitudes) {
    return AmplitudeModel::given;
  }
  if (is_regular(settings)) {
    return AmplitudeModel::regular;
  }
  const bool tessendorfs = settings.spectrum == Spectrum::phillips &&
                           cascade_count(settings) == 1 && settings.swell_height == 0 &&
                           !settings.measured && !settings.directional &&
                           settings.spreading != Spreading::none;
  return tessendorfs ? AmplitudeModel::gaussian : AmplitudeModel::random_phase;
}

WindSea wind_sea(const SeaSettings& settings) {
  const double speed = settings.wind_speed;
  WindSea wind{};
  wind.heading = heading_of(settings.direction);
  wind.spread.law = static_cast<Spread::Law>(settings.spreading);
  if (settings.spectrum == Spectrum::phillips) {
    wind.model = WindSea::phillips;
    wind.spread.law = settings.spreading == Spreading::none ? Spread::none : Spread::phillips;
    wind.scale = static_cast<float>(settings.phillips_constant);
    wind.longest_wave = static_cast<float>(speed * speed / gravity);
    return wind;
  }
  const bool grown = settings.spectrum == Spectrum::pierson_moskowitz;
  const double fetch =
      std::min(1000 * settings.fetch_km * gravity / (speed * speed), longest_fetch);
  const double youth = grown ? 0.877 : youth_at(fetch);
  wind.model = grown ? WindSea::pierson_moskowitz : WindSea::jonswap;
  wind.spread.youth = static_cast<float>(youth);
  wind.scale = static_cast<float>(grown ? 0.0081 : alpha_at(fetch));
  wind.inverse_peak = static_cast<float>(speed / (youth * gravity));
  wind.gamma = static_cast<float>(settings.gamma);
  if (settings.spectrum == Spectrum::tma) {
    wind.shoaling = static_cast<float>(std::sqrt(settings.depth.value_or(0) / gravity));
  }
  return wind;
}

/// JONSWAP by height and period. Pierson and Moskowitz's shape is that of gamma = 1.
WindSea sea_of_height(const SeaSettings& settings, double height, double period) {
  WaveSpectrum unit{};
  unit.water = {settings.depth.value_or(0)};
  unit.gain = 1;
  WindSea& wind = unit.wind;
  wind.model = WindSea::jonswap;
  wind.heading = heading_of(settings.direction);
  wind.scale = 1;
  wind.inverse_peak = static_cast<float>(period / (2 * pi));
  wind.gamma =
      settings.spectrum == Spectrum::pierson_moskowitz ? 1 : static_cast<float>(settings.gamma);
  wind.scale = static_cast<float>(std::pow(height / 4, 2) / integrate(unit).height);
  // The laws of spreading were fitted to wind seas, from young to fully grown.
  wind.spread = {
      static_cast<Spread::Law>(settings.spreading),
      static_cast<float>(std::clamp(youth_for(wind.scale), youth_at(longest_fetch), 3.0))};
  return wind;
}

Swell swell_of(const SeaSettings& settings) {
  return {
      .heading = heading_of(settings.swell_direction),
      .variance = static_cast<float>(std::pow(settings.swell_height / 4, 2)),
      .inverse_peak = static_cast<float>(settings.swell_period / (2 * pi)),
      .angular_width = settings.spreading == Spreading::none ? Spread::narrowest : swell_spread};
}

bool has_no_directions(const std::vector<MeasuredBand>& bands) {
  return std::ranges::none_of(bands,
                              [](const MeasuredBand& band) { return band.directions.has_value(); });
}

}  // namespace

SeaState::SeaState(const SeaSettings& settings)
    : model(model_of(settings)), wind_speed(settings.wind_speed) {
  spectrum.water = {settings.depth.value_or(0)};
  spectrum.gain = 1;
  const double depth = settings.depth.value_or(limits::depth.high);
  if (model == AmplitudeModel::given) {
    return;
  }
  if (model == AmplitudeModel::regular) {
    wind_speed = 0;
    asked_height = settings.hs.value_or(0);
    height = std::min(asked_height, regular_breaking_index * depth);
    return;
  }

  spectrum.long_crested = settings.spreading == Spreading::none;
  if (settings.measured || settings.directional) {
    measured = std::make_shared<const MeasuredSea>(measured_sea(settings));
    spectrum.measured = {measured->rows.data(), static_cast<int>(measured->rows.size())};
    spectrum.wind.heading = spectrum.swell.heading = heading_of(settings.direction);
    spectrum.long_crested &= settings.measured && has_no_directions(*settings.measured);
    wind_speed = measured->wind_speed;
  } else if (settings.hs && settings.tp) {
    spectrum.wind = sea_of_height(settings, *settings.hs, *settings.tp);
    spectrum.swell = swell_of(settings);
    wind_speed = std::min(youth_for(spectrum.wind.scale) * gravity * spectrum.wind.inverse_peak,
                          limits::wind_speed.high);
  } else {
    spectrum.wind = wind_sea(settings);
    spectrum.swell = swell_of(settings);
  }
  rings.reserve(fine_rings);
  for_each_ring(spectrum, all_waves, fine_rings, [&](const Dispersion& wave, double its_variance) {
    rings.push_back({wave.k, its_variance});
    variance += its_variance;
  });
  const auto first =
      std::ranges::find_if(rings, [&](Ring ring) { return ring.variance > 1e-12 * variance; });
  spectrum.lowest = first != rings.end() ? static_cast<float>(first->k) : 0;
  height = asked_height = 4 * std::sqrt(measured ? measured->variance : variance);
  if (model == AmplitudeModel::random_phase && asked_height > breaking_index * depth) {
    height = breaking_index * depth;
    spectrum.gain = static_cast<float>(std::pow(height / asked_height, 2));
  }
}

bool is_regular(const SeaSettings& settings) {
  return settings.spectrum == Spectrum::regular && !settings.amplitudes && !settings.measured &&
         !settings.directional;
}

Complex<float> heading_of(double degrees) {
  const std::complex<float> heading(std::polar(1.0, degrees * pi / 180));
  return {heading.real(), heading.imag()};
}

}  // namespace spindrift::ocean
