#include "spindrift/range.hpp"

#include <fmt/format.h>

#include "spindrift/error.hpp"

namespace spindrift {

void require_in_range(std::string_view name, double value, Range range, std::string_view unit) {
  if (!range.contains(value)) {
    throw Error(ErrorKind::invalid_input, fmt::format("{} cannot be {}.", name, value),
                fmt::format("Give a number from {} to {}{}{}.", range.low, range.high,
                            unit.empty() ? "" : " ", unit));
  }
}

}  // namespace spindrift
