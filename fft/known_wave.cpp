#include "fft/known_wave.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "spindrift/error.hpp"

namespace spindrift::fft {
namespace {

constexpr std::size_t waves_across = 3;
constexpr std::size_t waves_down = 5;
constexpr double phase = 0.7;
constexpr double tolerance = 1e-5;  // Ten times a float transform's error at awkward sizes.

Error wrong_numbers(std::string cause) {
  return {ErrorKind::failed, std::move(cause), "Please report it, with the device's name."};
}

}  // namespace

std::vector<float> KnownWave::real_samples() const {
  std::vector<float> values(side_ * side_);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t steps = (waves_across * (i % side_)) + (waves_down * (i / side_));
    const double turns = static_cast<double>(steps) / static_cast<double>(side_);
    values[i] = static_cast<float>(std::cos((2 * std::numbers::pi * turns) + phase));
  }
  return values;
}

std::vector<std::complex<float>> KnownWave::samples() const {
  const std::vector<float> real = real_samples();
  return {real.begin(), real.end()};
}

std::string KnownWave::verify(std::span<const std::complex<float>> spectrum) const {
  const std::size_t width = spectrum.size() / side_;
  const std::complex<double> peak = std::polar(static_cast<double>(side_ * side_) / 2, phase);
  double wrong = 0;
  double whole = 0;
  for (std::size_t i = 0; i < spectrum.size(); ++i) {
    std::complex<double> right = 0;
    if (i % width == waves_across && i / width == waves_down) {
      right = peak;
    } else if (i % width == side_ - waves_across && i / width == side_ - waves_down) {
      right = std::conj(peak);
    }
    wrong += std::norm(std::complex<double>(spectrum[i]) - right);
    whole += std::norm(right);
  }
  const double error = std::sqrt(wrong / whole);
  if (std::isnan(error) || error > tolerance) {
    throw wrong_numbers(fmt::format("A known transform has a relative error of {:.1e}.", error));
  }
  return fmt::format("right to {:.0e}", error);
}

std::string KnownWave::transform_on(const Device& device) const {
  const ComplexPlan<float> plan(device, Direction::forward, plan_options());
  const DeviceArray<std::complex<float>> input(device, plan.input_size());
  const DeviceArray<std::complex<float>> output(device, plan.output_size());
  const std::vector<std::complex<float>> wave = samples();
  upload(device, wave, input.view());
  plan.run(input.view(), output.view());

  std::vector<std::complex<float>> seen(wave.size());
  download(device, input.view(), seen);
  if (seen != wave) {
    throw wrong_numbers("A transform out of place has changed its input.");
  }
  download(device, output.view(), seen);
  return verify(seen);
}

std::string count_zeros(std::span<const std::complex<float>> values) {
  return fmt::format("{} of {} values are 0", std::ranges::count(values, 0.0F), values.size());
}

}  // namespace spindrift::fft
