#pragma once

#include <string_view>

#include "spindrift/error.hpp"

namespace spindrift {

/// The values that a setting may take, both ends included.
struct Range {
  double low;
  double high;

  /// NaN is in no range.
  [[nodiscard]] constexpr bool contains(double value) const {
    return value >= low && value <= high;
  }
};

/// Unless `range` contains `value`, throws an Error of kind invalid_input whose message starts with
/// `name` and gives the value and the range.
void require_in_range(std::string_view name, double value, Range range, std::string_view unit = {});

}  // namespace spindrift
