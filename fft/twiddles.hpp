#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "fft/kernels/stage.hpp"

namespace spindrift::fft {

/// Whether `length` has no prime factor above `largest`.
bool is_made_of(int length, int largest);

/// The largest factor of `length` that does not exceed its root.
int shorter_side(int length);

/// As few radices as can be, none above `largest`, as even as can be and in falling order.
/// Empty if `length` is 1 or has a larger prime factor.
std::vector<int> choose_radices(int length, int largest);

std::vector<Stage> stages_of(std::span<const int> radices);

/// e^(-2 pi i k / order), rounded once from a higher precision. T is float or double.
template <class T>
Complex<T> root_of_unity(std::int64_t k, std::int64_t order);

/// The table that Stage::twiddles() indexes.
template <class T>
std::vector<Complex<T>> twiddle_table(std::span<const int> radices);

/// Bluestein (1970): a forward transform of any `length` is a product with this, a convolution with
/// chirp_response(), and a product with this again.
template <class T>
Complex<T> chirp(std::int64_t k, std::int64_t length) {
  return root_of_unity<T>(k * k, 2 * length);
}

/// For a cyclic convolution of `padded` points, which are at least 2 `length` - 1.
template <class T>
Complex<T> chirp_response(std::int64_t k, std::int64_t length, std::int64_t padded) {
  const std::int64_t distance = std::min(k, padded - k);
  return distance < length ? conjugate(chirp<T>(distance, length)) : Complex<T>{};
}

}  // namespace spindrift::fft
