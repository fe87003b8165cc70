#pragma once

#include <complex>
#include <functional>
#include <vector>

#include "spindrift/filter.hpp"

// Filters from their definitions, in double precision. They share no code with the product.

namespace spindrift::test {

inline constexpr Boundary all_boundaries[] = {Boundary::mirror, Boundary::clamp, Boundary::zero,
                                              Boundary::wrap};

/// [y][x][channel].
struct Picture {
  int width;
  int height;
  int channels;
  std::vector<double> values;

  double& at(int x, int y, int channel) { return values[(y * width + x) * channels + channel]; }
  [[nodiscard]] double extended(int x, int y, int channel, Boundary boundary) const;
};

Picture flat_picture(int width, int height, int channels, double value);
/// From 0 to 1, and exact as floats.
Picture random_picture(int width, int height, int channels, unsigned seed);
SharedTable table_of(const Picture& picture);

/// Through a Filter, in floats in host memory.
Picture filtered(const Device& device, const Picture& picture, const FilterSettings& settings,
                 Alpha alpha = Alpha::none);

/// The L2 norm of the difference, over the larger of the input's and the right output's.
double filter_error(const Picture& actual, const Picture& expected, const Picture& input);

/// The direct sum.
Picture convolved(const Picture& picture, const Picture& kernel, Boundary boundary);

using GainFormula = std::function<std::complex<double>(double fx, double fy)>;
/// By FFTW, on one period of the extended picture, or with `margin` pixels around it.
Picture with_gain(const Picture& picture, const GainFormula& gain, Boundary boundary, int margin);

/// With the blur and its adjoint as direct sums.
Picture richardson_lucy(const Picture& picture, const Picture& kernel, int iterations,
                        Boundary boundary);

}  // namespace spindrift::test
