#include "engine/filter/operations.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "engine/filter/made_kernels.hpp"
#include "engine/filter/overloaded.hpp"

namespace spindrift::filter {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double endless = std::numeric_limits<double>::infinity();

/// A gain that is not level at Nyquist has a response that falls only as 1 / distance^2.
constexpr double nyquist_reach = 64;

Traits round(double reach, bool filters_alpha) {
  return {.reach = {reach, reach}, .filters_alpha = filters_alpha};
}

/// Under a millionth of a Gaussian lies beyond 5 sigma.
Traits gaussian(double sigma) { return round(std::ceil(5 * sigma), true); }

/// The response falls by e in a distance that the pole nearest the real axis gives.
double butterworth_reach(double cutoff, int order) {
  return nyquist_reach + 12 / (2 * pi * cutoff * std::sin(pi / (2 * order)));
}

Traits of_size(int width, int height, int channels) {
  return {.reach = {std::floor(width / 2.0), std::floor(height / 2.0)},
          .table_channels = channels,
          .table_floats = static_cast<std::size_t>(width) * height * channels,
          .has_spectrum = true};
}

Traits of_kernel(const Table& kernel) {
  Traits traits = of_size(kernel.width, kernel.height, kernel.channels);
  traits.filters_alpha = kernel.channels == 1 && std::abs(moments_of(kernel, 0).sum - 1) < 1e-3;
  return traits;
}

/// The gain peaks where the blur's is 0, over a width that the blur's slope and the Laplacian there
/// decide. The moments bound the one and the other; the narrowest peak rings longest.
Traits of_wiener(const Wiener& wiener) {
  Traits traits = of_kernel(*wiener.kernel);
  double decay = 0;
  for (int channel = 0; channel < wiener.kernel->channels; ++channel) {
    const Moments moments = moments_of(*wiener.kernel, channel);
    const double damping = std::abs(moments.sum) * std::sqrt(wiener.balance);
    const double at_zeros = moments.first * moments.second / (2 * damping);
    const double at_dc = std::sqrt(2 * std::sqrt(wiener.balance) / std::abs(moments.sum));
    decay = std::max(decay, damping > 0 ? at_zeros + 2 * at_dc : endless);
  }
  traits.reach.x += nyquist_reach + 6 * decay;
  traits.reach.y += nyquist_reach + 6 * decay;
  traits.reach_is_bound = true;
  return traits;
}

}  // namespace

Moments moments_of(const Table& kernel, int channel) {
  Moments moments{};
  const float* value = &kernel.values[channel];
  for (int y = 0; y < kernel.height; ++y) {
    for (int x = 0; x < kernel.width; ++x, value += kernel.channels) {
      const int dx = x - kernel.width / 2;
      const int dy = y - kernel.height / 2;
      moments.sum += *value;
      moments.zeroth += std::abs(*value);
      moments.first += std::abs(*value) * std::sqrt(dx * dx + dy * dy);
      moments.second += std::abs(static_cast<double>(*value)) * (dx * dx + dy * dy);
    }
  }
  return moments;
}

Traits traits_of(const Operation& operation) {
  const auto made = [](int side) { return of_size(side, side, 1); };
  return std::visit(
      Overloaded{
          [](const Gaussian& op) { return gaussian(op.sigma); },
          [](const Sharpen& op) { return gaussian(op.sigma); },
          [&](const LensBlur& op) { return made(side_of(op)); },
          [&](const MotionBlur& op) { return made(side_of(op)); },
          [](const Lowpass& op) { return round(butterworth_reach(op.cutoff, op.order), true); },
          [](const Highpass& op) { return round(butterworth_reach(op.cutoff, op.order), false); },
          [](const Bandpass& op) { return round(butterworth_reach(op.low, op.order), false); },
          [](const Notch& op) { return round(butterworth_reach(op.radius, op.order), false); },
          [](const Mask& op) {
            return Traits{.reach = {endless, endless},
                          .reach_is_bound = true,
                          .filters_alpha = false,
                          .table_channels = op.gains->channels,
                          .table_floats = op.gains->values.size()};
          },
          [](const Convolve& op) { return of_kernel(*op.kernel); },
          [](const Wiener& op) { return of_wiener(op); },
          [](const Gain& op) {
            Traits traits = round(op.reach ? *op.reach : endless, false);
            traits.reach_is_bound = !op.reach;
            traits.has_spectrum = true;
            return traits;
          },
          [](const RichardsonLucy& op) { return of_kernel(*op.kernel); },
          [](const Bloom& op) {
            Traits traits =
                op.kernel ? of_kernel(*op.kernel) : of_size(aperture_side, aperture_side, 1);
            traits.filters_alpha = false;
            return traits;
          }},
      operation);
}

bool is_linear(const Operation& operation) {
  return !std::holds_alternative<RichardsonLucy>(operation) &&
         !std::holds_alternative<Bloom>(operation);
}

}  // namespace spindrift::filter
