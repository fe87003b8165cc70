#include "fft/twiddles.hpp"

#include <bit>
#include <functional>
#include <numeric>

namespace spindrift::fft {

std::vector<int> choose_radices(int length, int largest) {
  const int bits = std::countr_zero(static_cast<unsigned>(length));
  const int most = std::countr_zero(static_cast<unsigned>(largest));
  const int stages = (bits + most - 1) / most;
  std::vector<int> radices;
  radices.reserve(stages);
  for (int stage = 0; stage < stages; ++stage) {
    radices.push_back(1 << (bits / stages + (stage < bits % stages ? 1 : 0)));
  }
  return radices;
}

std::vector<Stage> stages_of(std::span<const int> radices) {
  const int length = std::reduce(radices.begin(), radices.end(), 1, std::multiplies());
  std::vector<Stage> stages;
  int span = 1;
  for (const int radix : radices) {
    stages.push_back({length, radix, span});
    span *= radix;
  }
  return stages;
}

std::vector<std::complex<float>> twiddle_table(std::span<const int> radices) {
  std::vector<std::complex<float>> table;
  for (const Stage& stage : stages_of(radices)) {
    table.resize(stage.length);
    for (int k = 0; k < stage.span; ++k) {
      for (int n = 1; n < stage.radix; ++n) {
        const double angle = -2 * pi * n * k / (stage.span * stage.radix);
        table[stage.twiddles(k)[n]] = std::complex<float>(std::polar(1.0, angle));
      }
    }
  }
  return table;
}

}  // namespace spindrift::fft
