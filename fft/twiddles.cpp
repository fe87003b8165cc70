#include "fft/twiddles.hpp"

#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>
#include <type_traits>

namespace spindrift::fft {
namespace {

/// Appends `count` falling radices whose product is `length`, each as small as it can be.
bool append_radices(int length, int largest, int count, std::vector<int>& radices) {
  if (count == 0) {
    return length == 1;
  }
  for (int radix = 2; radix <= largest; ++radix) {
    if (length % radix == 0 && std::pow(radix, count) >= length) {
      radices.push_back(radix);
      if (append_radices(length / radix, radix, count - 1, radices)) {
        return true;
      }
      radices.pop_back();
    }
  }
  return false;
}

}  // namespace

bool is_made_of(int length, int largest) {
  for (int factor = 2; factor <= largest; ++factor) {
    while (length % factor == 0) {
      length /= factor;
    }
  }
  return length == 1;
}

int shorter_side(int length) {
  auto side = static_cast<int>(std::sqrt(length));
  while (length % side != 0) {
    --side;
  }
  return side;
}

std::vector<int> choose_radices(int length, int largest) {
  std::vector<int> radices;
  for (int count = 1; length >> count > 0; ++count) {
    if (append_radices(length, largest, count, radices)) {
      break;
    }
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

template <class T>
Complex<T> root_of_unity(std::int64_t k, std::int64_t order) {
  using Wide = std::conditional_t<std::is_same_v<T, float>, double, long double>;
  const Wide angle =
      -2 * std::numbers::pi_v<Wide> * static_cast<Wide>(k % order) / static_cast<Wide>(order);
  return {static_cast<T>(std::cos(angle)), static_cast<T>(std::sin(angle))};
}

template <class T>
std::vector<Complex<T>> twiddle_table(std::span<const int> radices) {
  std::vector<Complex<T>> table;
  for (const Stage& stage : stages_of(radices)) {
    table.resize(stage.length);
    for (int k = 0; k < stage.span; ++k) {
      for (int n = 1; n < stage.radix; ++n) {
        table[stage.twiddles(k)[n]] = root_of_unity<T>(n * k, stage.span * stage.radix);
      }
    }
  }
  return table;
}

template Complex<float> root_of_unity(std::int64_t, std::int64_t);
template Complex<double> root_of_unity(std::int64_t, std::int64_t);
template std::vector<Complex<float>> twiddle_table(std::span<const int>);
template std::vector<Complex<double>> twiddle_table(std::span<const int>);

}  // namespace spindrift::fft
