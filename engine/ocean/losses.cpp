#include "engine/ocean/losses.hpp"

#include <fmt/format.h>

#include <cmath>
#include <complex>
#include <optional>

namespace spindrift::ocean {
namespace {

using fft::pi;
using Loss = std::optional<std::string>;

/// A height that is lower by less than this is not worth a line.
constexpr double height_tolerance = 0.02;
/// With fewer steps from the origin to the peak, its period may be 5% off and its direction 5
/// degrees.
constexpr double fewest_steps_to_peak = 6;
/// A loop of this many peak periods moves the peak by 5% at the most.
constexpr double fewest_periods_in_loop = 10;
/// Significant height over the peak's wavelength. Storms reach 1/14.
constexpr double steepest_sea = 0.1;
/// Height over wavelength, in deep water (Miche 1944).
constexpr double steepest_wave = 0.142;

Loss to_depth(const Model& model) {
  const SeaState& state = model.state();
  if (state.height >= (1 - height_tolerance / 4) * state.asked_height) {
    return {};
  }
  const double depth = model.settings().depth.value_or(0);
  return fmt::format(
      "Waves of {:.3g} m break in a depth of {:g} m, so these are {:.3g} m high. Give --depth {:g} "
      "or more to keep their height.",
      state.asked_height, depth, state.height,
      std::ceil(10 * depth * state.asked_height / state.height) / 10);
}

Loss to_steepness(const Model& model, double k) {
  const SeaSettings& settings = model.settings();
  const bool regular = model.state().model == AmplitudeModel::regular;
  const double wavelength = 2 * pi / k;
  const double highest =
      wavelength *
      (regular ? steepest_wave * model.source().spectrum.water.at(static_cast<float>(k)).tanh_kd
               : steepest_sea);
  const bool measured = model.state().measured != nullptr;
  if (!(settings.hs || measured) || model.state().height <= highest) {
    return {};
  }
  return fmt::format(
      "Waves {:.3g} m long break at about {:.3g} m, and these are {:.3g} m high, so their crests "
      "may "
      "fold over. {}",
      wavelength, highest, model.state().height,
      measured ? "Check that the frequencies are in Hz, and a table's densities in m^2/Hz/degree."
               : "Give a lower --hs or a longer --tp, or --chop 0 for the linear sea.");
}

Loss to_tiles(const Model& model, double peak) {
  const char* const fix =
      has_automatic_tiles(model.settings())
          ? "No tiles of this --resolution hold them; give a higher one, or shorter waves."
          : "Give --tiles auto.";
  if (const double held = model.held_height();
      held < (1 - height_tolerance) * model.state().height) {
    return fmt::format(
        "These tiles hold waves of only {:.3g} m of the {:.3g} m significant height. {}", held,
        model.state().height, fix);
  }
  for (int cascade = 0; cascade < model.cascades() && !has_automatic_tiles(model.settings());
       ++cascade) {
    const double steps = peak / model.source().cascades[cascade].step;
    if (model.band(cascade).contains(peak) && steps < fewest_steps_to_peak) {
      return fmt::format(
          "The tile of {:g} m is only {:.1f} peak wavelengths long, so the peak is a few lines, "
          "whose "
          "period and direction are off. Give --tiles auto, or a largest tile of {:.0f} m or more.",
          model.settings().tiles[cascade], steps, std::ceil(20 * 2 * pi / peak));
    }
  }
  return {};
}

Loss to_loop(const Model& model, double peak) {
  const double loop = model.source().loop;
  const double period = 1 / model.source().spectrum.water.hertz(peak);
  // The peak is found to a few digits only.
  const double shortest = 0.999 * fewest_periods_in_loop * period;
  if (loop == 0 || loop >= shortest) {
    return {};
  }
  const double turns = std::max(std::floor(loop / period), 1.0);
  return fmt::format(
      "A loop of {:g} s keeps only periods that divide it, such as {:.3g} and {:.3g} s, so the "
      "waves "
      "around the peak of {:.3g} s move at wrong speeds. Give --loop {:.0f} or more.",
      loop, loop / turns, loop / (turns + 1), period, std::ceil(shortest));
}

std::vector<Loss> of_regular_wave(const Model& model) {
  const SeaSettings& settings = model.settings();
  const WaveSource& source = model.source();
  const auto [cascade, i, j, amplitude] = source.regular;
  const double k = source.cascades[cascade].step * std::hypot(i, j);
  const double asked = settings.tp.value_or(0);
  const double on_tile = 1 / source.spectrum.water.hertz(k);
  const double in_loop = 1 / source.hertz(cascade, i, j);
  const double degrees = std::atan2(j, i) * 180 / pi;
  std::vector<Loss> losses{to_depth(model), to_steepness(model, k)};
  if (std::abs(on_tile / asked - 1) > 1e-3 ||
      std::abs(std::remainder(degrees - settings.direction, 360)) > 0.5) {
    losses.emplace_back(fmt::format(
        "The nearest wave that these tiles hold has a period of {:.4g} s and goes towards {:.1f} "
        "degrees. Give {}.",
        on_tile, degrees,
        has_automatic_tiles(settings) ? "a higher --resolution" : "--tiles auto"));
  }
  if (std::abs(in_loop / on_tile - 1) > 1e-3) {
    losses.emplace_back(fmt::format(
        "A loop of {:g} s changes the period to {:.4g} s. Give a whole number of periods, such as "
        "--loop {:g}.",
        source.loop, in_loop, asked * std::ceil(source.loop / asked)));
  }
  return losses;
}

std::vector<Loss> of_random_sea(const Model& model) {
  const double peak = peak_wave_number(model.source().spectrum);
  if (peak == 0) {
    return {};
  }
  return {to_depth(model), to_steepness(model, peak), to_tiles(model, peak), to_loop(model, peak)};
}

}  // namespace

std::vector<std::string> losses_of(const Model& model) {
  // Given amplitudes and Tessendorf's sea are what they are, and a sea of under a millimetre has
  // nothing to lose.
  const AmplitudeModel kind = model.state().model;
  if (kind == AmplitudeModel::given || kind == AmplitudeModel::gaussian ||
      model.state().height < 1e-3) {
    return {};
  }
  std::vector<std::string> lines;
  for (const Loss& loss :
       kind == AmplitudeModel::regular ? of_regular_wave(model) : of_random_sea(model)) {
    if (loss) {
      lines.push_back(*loss);
    }
  }
  return lines;
}

}  // namespace spindrift::ocean
