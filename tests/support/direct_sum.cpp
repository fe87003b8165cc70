#include "tests/support/direct_sum.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace spindrift::test {

DirectSum::DirectSum(const Device& device, const SeaSettings& given, double seconds) {
  const Sea sea(device, given);
  const SeaSettings settings = sea.settings();
  const int size = settings.resolution;
  for (int cell = 0; const std::complex<double> h0 : sea.amplitudes()) {
    const double step = 2 * std::numbers::pi / settings.tiles[cell / (size * size)];
    const double kx = step * ((cell + size / 2) % size - size / 2.0);
    const double kz = step * ((cell / size + size / 2) % size - size / 2.0);
    const double k = std::hypot(kx, kz);
    const double felt = std::tanh(k * settings.depth.value_or(1e30));
    const double omega = std::sqrt((9.81 * k + 7.4e-5 * k * k * k) * felt);
    if (h0 != 0.0) {
      waves_.push_back({2.0 * h0 * std::polar(1.0, -omega * seconds), kx, kz, omega,
                        k > 0 ? 1 / (k * felt) : 0});
    }
    ++cell;
  }
  chop_ = settings.chop;
}

std::array<double, 11> DirectSum::at(Place rest) const {
  std::array<double, 11> sum{};
  for (const auto& [amplitude, kx, kz, omega, reach] : waves_) {
    const std::complex<double> wave = amplitude * std::polar(1.0, kx * rest.x + kz * rest.z);
    const double c = wave.real();
    const double s = wave.imag();
    const double pull = chop_ * reach;
    const double fields[] = {-pull * kx * s,
                             c,
                             -pull * kz * s,
                             -pull * kx * kz * c,
                             -kx * s,
                             -kz * s,
                             -pull * kx * kx * c,
                             -pull * kz * kz * c,
                             omega * reach * kx * c,
                             omega * s,
                             omega * reach * kz * c};
    std::ranges::transform(sum, fields, sum.begin(), std::plus());
  }
  return sum;
}

}  // namespace spindrift::test
