#pragma once

#include <array>
#include <complex>
#include <vector>

#include "spindrift/place.hpp"
#include "spindrift/sea.hpp"

namespace spindrift::test {

/// The fields of all cascades at a point of rest, as a direct sum of their waves in doubles.
class DirectSum {
 public:
  DirectSum(const Device& device, const SeaSettings& given, double seconds);

  /// Dx, height, Dz, Dxz, slope x, slope z, Dxx, Dzz, and the velocity.
  [[nodiscard]] std::array<double, 11> at(Place rest) const;

 private:
  struct Wave {
    std::complex<double> amplitude;
    double kx;
    double kz;
    double omega;
    double reach;  ///< coth kd / k
  };

  std::vector<Wave> waves_;
  double chop_;
};

}  // namespace spindrift::test
