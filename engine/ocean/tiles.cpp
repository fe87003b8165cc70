#include "engine/ocean/tiles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <limits>
#include <ranges>

#include "engine/ocean/moments.hpp"

namespace spindrift::ocean {
namespace {

using fft::pi;

/// A smaller tile starts at this many of its own steps. Fewer, and its few longest waves would show
/// the tiling; more, and the larger tile would need a fine grid to reach them.
constexpr double usual_first_step = 8;

/// Given amplitudes have no spectrum to choose tiles from.
constexpr std::array<double, automatic_cascades> tiles_of_amplitudes{757, 137, 23.9, 4.3};

/// Automatic tiles are these lengths times a power of two. Their ratios are no whole numbers, so
/// that they do not repeat together, and each band ends within a quarter of the grid's side, so
/// that tiles of twice the length can hold it too.
struct TileFamily {
  int least_resolution;
  /// The largest tile is once to twice this many typical wavelengths long.
  double wavelengths;
  std::array<double, automatic_cascades> sides;
  std::array<double, automatic_cascades> first_steps;
  /// The part of the way from one doubling to the next in which the bands narrow. Early saves work;
  /// late keeps the peak of a coarse grid in its finest lattice.
  Range narrowing;
};

// From 128 up the largest tile is the same, and from 256 up all are.
constexpr std::array<TileFamily, 5> families{
    TileFamily{256, 18, {1531, 223.1, 31.3, 4.67}, {0, 8, 8, 8}, {0.3, 0.6}},
    {128, 18, {1531, 409, 107, 28.3}, {0, 8, 8, 8}, {0.7, 1}},
    {64, 13, {907, 704, 411, 133.5}, {0, 12, 9, 5}, {0.75, 1}},
    {32, 4.5, {409, 214, 84.7, 33.5}, {0, 4, 3, 3}, {0.7, 1}},
    {16, 2, {181, 96.7, 51.7, 27.7}, {0, 2, 2, 2}, {0.7, 1}}};

/// The parts of that way in which the new cells fill, and in which the grid's last octave empties.
constexpr Range refining{0, 0.3};
constexpr Range emptying{0.8, 1};

float smoothstep(Range range, double x) {
  const double t = std::clamp((x - range.low) / (range.high - range.low), 0.0, 1.0);
  return static_cast<float>(t * t * (3 - 2 * t));
}

Cascade whole_grid(double side, int size) {
  return {.step = 2 * pi / side,
          .inner = 0,
          .outer = static_cast<float>(size),
          .columns = size / 2,
          .lift = 0};
}

/// Each tile's band ends where that of the next smaller one starts.
Tiling in_bands(std::vector<double> sides, std::span<const double> first_steps, int size,
                const Crossfade& crossfade = {}) {
  Tiling tiling{std::move(sides), {}, crossfade};
  for (std::size_t n = 0; n < tiling.sides.size(); ++n) {
    const double side = tiling.sides[n];
    Cascade& cascade = tiling.cascades.emplace_back(whole_grid(side, size));
    for (std::size_t other = 0; other < tiling.sides.size(); ++other) {
      if (tiling.sides[other] > side) {
        cascade.inner = static_cast<float>(first_steps[n]);
      } else if (tiling.sides[other] < side) {
        cascade.outer = std::min(
            cascade.outer, static_cast<float>(first_steps[other] * side / tiling.sides[other]));
      }
    }
    const float reach = crossfade.plain < 1 ? 2 * cascade.outer : cascade.outer;
    cascade.columns = std::min(cascade.columns, static_cast<int>(std::ceil(reach)));
  }
  return tiling;
}

/// The wavelength with these shares of the variance before it, as a mean in the logarithms of both.
/// A single quantile would jump from a swell to a wind sea as either grew.
template <class Rings>
double quantile_wavelength(const Rings& rings, double total, Range shares) {
  double mean = 0;
  double sum = 0;
  double before = shares.low;
  for (const Ring& ring : rings) {
    sum += ring.variance;
    if (const double share = std::min(sum / total, shares.high); share > before) {
      mean += std::log(share / before) * std::log(2 * pi / ring.k);
      before = share;
    }
  }
  return std::exp(mean / std::log(shares.high / shares.low));
}

/// The doublings of the family's tiles that would suit the spectrum best: a continuous function of
/// it.
double ideal_doublings(const SeaState& state, const TileFamily& family) {
  const double fewest = std::ceil(std::log2(limits::tile.low / family.sides.back()));
  const double most = std::floor(std::log2(limits::tile.high / family.sides.front()));
  const std::vector<Ring>& rings = state.rings;
  const double total = state.variance;
  if (total <= 0) {
    return 0;
  }
  // For one peak this is 1.1 to 1.2 times its wavelength.
  const double typical = quantile_wavelength(rings, total, {0.03, 0.6});
  const double shortest = quantile_wavelength(std::views::reverse(rings), total, {0.005, 0.025});
  const double scale = std::min(family.wavelengths * typical / family.sides.front(),
                                family.least_resolution / 4.0 * shortest / family.sides.back());
  return std::clamp(std::log2(scale), fewest - 0.5, most);
}

Tiling automatic_tiling(const SeaState& state, int size) {
  const TileFamily& family = *std::ranges::find_if(
      families, [&](const TileFamily& each) { return size >= each.least_resolution; });
  const double ideal = ideal_doublings(state, family);
  const double doublings = std::ceil(ideal);
  const double progress = ideal - doublings + 1;
  const float fine = smoothstep(refining, progress);
  const float narrow = smoothstep(family.narrowing, progress);
  std::vector<double> sides(family.sides.begin(), family.sides.end());
  for (double& side : sides) {
    side *= std::exp2(doublings);
  }
  constexpr int first_octave = 64;  // More than the halvings of any tile and any wave number.
  return in_bands(std::move(sides), family.first_steps, size,
                  {.coarse = 1 - fine,
                   .wide = fine - narrow,
                   .plain = narrow,
                   .finest = 1 - smoothstep(emptying, progress),
                   .octave = first_octave + static_cast<int>(doublings)});
}

/// A tile that holds a whole number of waves along each side, in nearly their direction. It has
/// eight samples to a wave where the grid allows.
double regular_side(std::complex<double> k, int size) {
  const double wavelength = 2 * pi / std::abs(k);
  const double most =
      std::min<double>(std::max(size / 8, std::min(size / 4, 16)), limits::tile.high / wavelength);
  const std::complex<double> unit = k / std::max(std::abs(k.real()), std::abs(k.imag()));
  double best = 0;
  double least_error = pi;
  for (double count = 1; least_error > 1e-6; ++count) {
    const std::complex<double> cell(std::round(count * unit.real()),
                                    std::round(count * unit.imag()));
    if (best > 0 && std::abs(cell) > most) {
      break;
    }
    // A multiple of an earlier cell is no better than it.
    if (const double error = std::abs(std::arg(cell / k)); error < least_error - 1e-9) {
      least_error = error;
      best = std::abs(cell) * wavelength;
    }
  }
  return best * std::ceil(limits::tile.low / best);
}

/// The wave takes the nearest cell of any tile.
Tiling regular_tiling(const SeaSettings& settings, const SeaState& state) {
  const int size = settings.resolution;
  const std::complex<double> k =
      std::polar(wave_number(state.spectrum.water, 1 / settings.tp.value_or(1)),
                 settings.direction * pi / 180);
  Tiling tiling{has_automatic_tiles(settings) ? std::vector{regular_side(k, size)} : settings.tiles,
                {}};
  double least_error = std::numeric_limits<double>::infinity();
  for (int cascade = 0; const double side : tiling.sides) {
    const double step = tiling.cascades.emplace_back(whole_grid(side, size)).step;
    // Neither DC nor a Nyquist line holds a wave.
    const double steps = std::clamp(std::abs(k) / step, 0.75, size / 2.0 - 0.75);
    const std::complex<double> wanted = k * (steps / std::abs(k));
    const std::complex<double> cell(std::round(wanted.real()), std::round(wanted.imag()));
    if (const double error = std::abs(cell * step - k); error < least_error) {
      least_error = error;
      tiling.regular = {cascade, static_cast<int>(cell.real()), static_cast<int>(cell.imag()),
                        static_cast<float>(state.height / 2)};
    }
    ++cascade;
  }
  for (Cascade& cascade : tiling.cascades) {
    cascade.columns = 1 + std::max(std::abs(tiling.regular.i), std::abs(tiling.regular.j));
  }
  return tiling;
}

}  // namespace

Tiling tiling_of(const SeaSettings& settings, const SeaState& state) {
  if (state.model == AmplitudeModel::regular) {
    return regular_tiling(settings, state);
  }
  if (state.model == AmplitudeModel::given) {
    Tiling tiling{settings.tiles, {}};
    if (tiling.sides.empty()) {
      tiling.sides.assign(tiles_of_amplitudes.begin(), tiles_of_amplitudes.end());
    }
    for (const double side : tiling.sides) {
      tiling.cascades.push_back(whole_grid(side, settings.resolution));
    }
    return tiling;
  }
  // The lengths that a bake reports give the same sea when they are given back.
  Tiling automatic = automatic_tiling(state, settings.resolution);
  if (has_automatic_tiles(settings) || settings.tiles == automatic.sides) {
    return automatic;
  }
  return in_bands(settings.tiles, std::vector(settings.tiles.size(), usual_first_step),
                  settings.resolution);
}

}  // namespace spindrift::ocean
