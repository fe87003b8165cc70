#pragma once

#include <complex>
#include <random>
#include <vector>

#include "spindrift/plan.hpp"

namespace spindrift::test {

enum class Kind { forward, inverse, real_to_complex, complex_to_real };
inline constexpr Kind all_kinds[] = {Kind::forward, Kind::inverse, Kind::real_to_complex,
                                     Kind::complex_to_real};

/// One way to use a plan.
struct Trial {
  Kind kind = Kind::forward;
  PlanOptions options;
  bool in_place = false;
  bool host_memory = false;
  /// In scalars from the start of an allocation, so a complex array can start at half an element.
  std::size_t input_offset = 0;
  std::size_t output_offset = 0;
};

/// Runs a trial on seeded noise and expects NumPy's result, from FFTW in a higher precision, within
/// the documented error. It also expects that nothing else has changed: neither an out-of-place
/// input, nor the gaps in the output, nor the memory around it. T is float or double.
template <class T>
void expect_right(const Device& device, const Trial& trial);

template <class Value>
std::vector<Value> noise(std::size_t count, unsigned seed) {
  using Real = decltype(std::real(Value{}));
  std::mt19937 random(seed);
  std::uniform_real_distribution<Real> uniform(-1, 1);
  std::vector<Value> values(count);
  for (Value& value : values) {
    if constexpr (std::is_same_v<Value, Real>) {
      value = uniform(random);
    } else {
      value = {uniform(random), uniform(random)};
    }
  }
  return values;
}

}  // namespace spindrift::test
