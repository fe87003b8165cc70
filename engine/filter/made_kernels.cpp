#include "engine/filter/made_kernels.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "spindrift/plan.hpp"

namespace spindrift::filter {
namespace {

constexpr double pi = std::numbers::pi;

/// From weight(dx, dy), in pixels from the centre.
template <class Weight>
Table tabulate(int side, Weight weight) {
  Table table{side, side, 1, {}};
  table.values.reserve(static_cast<std::size_t>(side) * side);
  double sum = 0;
  for (int dy = -(side / 2); dy <= side / 2; ++dy) {
    for (int dx = -(side / 2); dx <= side / 2; ++dx) {
      sum += table.values.emplace_back(static_cast<float>(weight(dx, dy)));
    }
  }
  for (float& value : table.values) {
    value = static_cast<float>(value / sum);
  }
  return table;
}

/// The smallest odd side that holds all within `reach` of its centre.
int side_for(double reach) { return 2 * static_cast<int>(std::ceil(reach - 0.5)) + 1; }

/// How much of the pixel at `centre` lies between -`half` and `half`.
double overlap(double centre, double half) {
  return std::max(0.0, std::min(centre + 0.5, half) - std::max(centre - 0.5, -half));
}

double disc_coverage(int dx, int dy, double radius) {
  const double depth = radius - std::hypot(dx, dy);
  if (std::abs(depth) > 0.75) {
    return depth > 0 ? 1 : 0;
  }
  // Strips run towards the rim, which then crosses each at a point. The order keeps the symmetry.
  constexpr int strips = 32;
  const int along = std::max(std::abs(dx), std::abs(dy));
  const int across = std::min(std::abs(dx), std::abs(dy));
  double sum = 0;
  for (int strip = 0; strip < strips; ++strip) {
    const double offset = across - 0.5 + (strip + 0.5) / strips;
    sum += overlap(along, std::sqrt(std::max(0.0, radius * radius - offset * offset)));
  }
  return sum / strips;
}

/// Fraunhofer's: the squared magnitude of the iris's spectrum, as a half spectrum of `side` rows.
std::vector<float> diffraction(int side) {
  constexpr int blades = 6;
  constexpr double tilt = 0.26;
  const double inradius = 0.17 * side;
  std::vector<std::complex<double>> normals;
  normals.reserve(blades);
  for (int blade = 0; blade < blades; ++blade) {
    normals.push_back(std::polar(1.0, tilt + 2 * pi * blade / blades));
  }
  std::vector<float> iris(static_cast<std::size_t>(side) * side);
  for (int n = 0; n < side * side; ++n) {
    const int row = n / side;
    double depth = inradius;
    for (const std::complex<double> normal : normals) {
      depth = std::min(depth, inradius - (n % side - side / 2.0) * normal.real() -
                                  (row - side / 2.0) * normal.imag());
    }
    iris[n] = static_cast<float>(std::clamp(depth + 0.5, 0.0, 1.0));
  }
  const auto length = static_cast<std::size_t>(side);
  const RealToComplexPlan<float> plan(Device({.backend = Backend::cpu}),
                                      {.shape = {length, length}});
  std::vector<std::complex<float>> spectrum(plan.output_size());
  plan.run(iris, spectrum);
  std::vector<float> intensity(spectrum.size());
  std::ranges::transform(spectrum, intensity.begin(), [](auto bin) { return std::norm(bin); });
  return intensity;
}

}  // namespace

int side_of(const LensBlur& blur) { return side_for(blur.radius); }

Table kernel_of(const LensBlur& blur) {
  const double radius = std::max(blur.radius, 0.5);
  return tabulate(side_of(blur), [&](int dx, int dy) { return disc_coverage(dx, dy, radius); });
}

int side_of(const MotionBlur& blur) { return side_for(blur.length / 2); }

/// As Wu draws a line: a box along its major axis, shared between two pixels across it.
Table kernel_of(const MotionBlur& blur) {
  const std::complex<double> way = std::polar(1.0, -blur.degrees * pi / 180);
  const bool flat = std::abs(way.real()) >= std::abs(way.imag());
  const double major = flat ? way.real() : way.imag();
  const double slope = (flat ? way.imag() : way.real()) / major;
  const double half = std::max(std::abs(major) * blur.length / 2, 0.5);
  return tabulate(side_of(blur), [&](int dx, int dy) {
    const int along = flat ? dx : dy;
    return overlap(along, half) * overlap((flat ? dy : dx) - slope * along, 0.5);
  });
}

Table aperture_kernel() {
  constexpr int side = 768;
  constexpr int wavelengths = 12;
  const std::vector<float> pattern = diffraction(side);
  return tabulate(aperture_side, [&](int dx, int dy) {
    // The pattern grows with the wavelength, so white light smooths its fringes into rays.
    double sum = 0;
    for (int wavelength = 0; wavelength < wavelengths; ++wavelength) {
      const double shrink = (dx < 0 ? -1 : 1) * (0.4 + 0.3 * wavelength / wavelengths);
      const auto row = (std::lround(dy * shrink) + side) % side;
      sum += pattern[row * (side / 2 + 1) + std::lround(dx * shrink)] * shrink * shrink;
    }
    // It fades out, so that the kernel's square never shows.
    const double inside =
        std::max(0.0, 1 - (dx * dx + dy * dy) / (0.25 * aperture_side * aperture_side));
    return sum * inside * inside;
  });
}

}  // namespace spindrift::filter
