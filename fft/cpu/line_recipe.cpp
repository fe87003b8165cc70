#include "fft/cpu/line_recipe.hpp"

#include <algorithm>
#include <bit>

#include "fft/twiddles.hpp"

namespace spindrift::fft::cpu {
namespace {

/// The shortest length from `least` on that is a power of two times a small odd number. Others
/// could be a little shorter, but take more stages and lose more bits.
int convolution_length(int least) {
  int best = 2 * least;
  for (const int odd : {1, 3, 5, 7, 9}) {
    const auto power = std::bit_ceil(static_cast<unsigned>((least + odd - 1) / odd));
    best = std::min(best, odd * static_cast<int>(power));
  }
  return best;
}

/// Allocates `memory` and fills it with value(k) on all threads.
template <class T, class Value>
Complex<T>* tabulate(const Machine& machine, DeviceMemory& memory, int count, Value value) {
  constexpr int chunk = 4096;
  memory = DeviceMemory(machine.executor, count, sizeof(Complex<T>));
  auto* table = static_cast<Complex<T>*>(memory.address());
  machine.workers->for_each((count + chunk - 1) / chunk, [&](std::int64_t item, int /*worker*/) {
    for (std::int64_t k = item * chunk; k < std::min<std::int64_t>((item + 1) * chunk, count);
         ++k) {
      table[k] = value(k);
    }
  });
  return table;
}

}  // namespace

template <class T>
LineRecipe<T>::LineRecipe(const Machine& machine, LineKind kind, int length, bool (*is_direct)(int))
    : recipe_{kind, length, length, nullptr, nullptr, nullptr}, inner_length_(length) {
  if (kind != LineKind::complex && length % 2 == 0) {
    recipe_.complex_length = inner_length_ = length / 2;
    recipe_.half_turn = tabulate<T>(machine, half_turn_, length / 2,
                                    [&](std::int64_t k) { return root_of_unity<T>(k, length); });
  }
  const int n = recipe_.complex_length;
  if (is_direct(n)) {
    return;
  }

  inner_length_ = convolution_length(2 * n - 1);
  recipe_.chirp = tabulate<T>(machine, chirp_, n, [&](std::int64_t k) { return chirp<T>(k, n); });
  Complex<T>* spectrum = tabulate<T>(machine, chirp_spectrum_, inner_length_, [&](std::int64_t k) {
    return chirp_response<T>(k, n, inner_length_);
  });
  Lines line = one_line(inner_length_);
  line.scale = 1.0 / inner_length_;  // That of the convolution's inverse transform.
  make_step<T>(machine, line)->run(&spectrum->re, &spectrum->re);
  recipe_.chirp_spectrum = spectrum;
}

template class LineRecipe<float>;
template class LineRecipe<double>;

}  // namespace spindrift::fft::cpu
