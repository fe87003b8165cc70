#pragma once

#include <complex>
#include <span>
#include <vector>

#include "fft/kernels/stage.hpp"

namespace spindrift::fft {

/// As few radices as can be, none above `largest`, as even as can be and in falling order.
/// `length` and `largest` are powers of two.
std::vector<int> choose_radices(int length, int largest);

std::vector<Stage> stages_of(std::span<const int> radices);

/// The table that Stage::twiddles() indexes, rounded once from a higher precision.
std::vector<std::complex<float>> twiddle_table(std::span<const int> radices);

}  // namespace spindrift::fft
