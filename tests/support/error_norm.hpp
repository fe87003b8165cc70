#pragma once

#include <cmath>
#include <complex>
#include <cstddef>
#include <limits>

namespace spindrift::test {

/// The L2 norm of the difference over that of `expected`, for real or complex ranges. It is
/// infinite if the sizes differ or a value is not a number.
template <class Actual, class Expected>
double relative_error(const Actual& actual, const Expected& expected) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (actual.size() != expected.size()) {
    return infinity;
  }
  // Double, or long double if that is what is expected.
  using Real = decltype(std::real(expected[0]) * 1.0);
  Real difference = 0;
  Real size = 0;
  for (std::size_t n = 0; n < expected.size(); ++n) {
    const std::complex<Real> right(expected[n]);
    difference += std::norm(std::complex<Real>(actual[n]) - right);
    size += std::norm(right);
  }
  const auto error = static_cast<double>(difference == 0 ? 0 : std::sqrt(difference / size));
  return std::isnan(error) ? infinity : error;
}

}  // namespace spindrift::test
