#pragma once

#include <complex>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "spindrift/plan.hpp"

namespace spindrift::fft {

/// A square of one slanting cosine, whose spectrum is known without a transform: two bins. Its
/// phase and unequal wave numbers show up a wrong sign or swapped axes.
class KnownWave {
 public:
  /// `side` is more than 10. The default is so small that a GPU gives it to cuFFT.
  explicit KnownWave(std::size_t side = 48) : side_(side) {}

  [[nodiscard]] PlanOptions plan_options() const { return {.shape = {side_, side_}}; }
  [[nodiscard]] std::vector<float> real_samples() const;
  [[nodiscard]] std::vector<std::complex<float>> samples() const;

  /// Throws unless this is the wave's whole or half spectrum. Gives words that say how near it is.
  [[nodiscard]] std::string verify(std::span<const std::complex<float>> spectrum) const;
  /// Uploads the wave, transforms it out of place and verifies the result, and that the input
  /// is unchanged.
  [[nodiscard]] std::string transform_on(const Device& device) const;

 private:
  std::size_t side_;
};

/// Such as "4096 of 4096 values are 0".
std::string count_zeros(std::span<const std::complex<float>> values);

}  // namespace spindrift::fft
