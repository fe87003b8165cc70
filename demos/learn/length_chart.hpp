#pragma once

#include <vector>

#include "demos/learn/lesson.hpp"
#include "demos/learn/measurements.hpp"

namespace spindrift::learn {

/// The cost of the lengths around 640, by their factors and by the clock.
class LengthChart {
 public:
  explicit LengthChart(Device cpu) : cpu_(std::move(cpu)) {}

  void show(Slide& slide, Controls& controls);

 private:
  void draw_chart(Slide& slide, const Box& room, const std::vector<double>& values,
                  const char* format);

  Device cpu_;
  int length_ = 639;
  Measurements<int, std::vector<double>> times_;
};

}  // namespace spindrift::learn
