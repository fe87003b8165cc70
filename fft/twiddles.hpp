#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fft/kernels/stage.hpp"

namespace spindrift::fft {

/// Whether `length` has no prime factor above `largest`.
bool is_made_of(int length, int largest);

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

}  // namespace spindrift::fft
