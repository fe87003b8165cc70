#pragma once

#include <random>

#include "demos/learn/trace/line_trace.hpp"

namespace spindrift::learn {

inline Values noise(int count) {
  std::mt19937 random(count);
  std::normal_distribution<float> normal;
  Values values(count);
  for (Value& value : values) {
    value = {normal(random), normal(random)};
  }
  return values;
}

}  // namespace spindrift::learn
