#pragma once

#include <optional>

#include "demos/learn/lesson.hpp"
#include "demos/learn/measurements.hpp"
#include "demos/learn/trace/budget.hpp"

namespace spindrift::learn {

/// The three ways to a frame under the roof of an imagined card, and of the real one.
class Roofline {
 public:
  explicit Roofline(std::optional<Device> gpu) : gpu_(std::move(gpu)) {}

  void show(Slide& slide, Controls& controls);
  /// The imagined card's operations a byte at its ridge, over those of the fused passes.
  [[nodiscard]] double ridge_over_fused() const;

 private:
  std::optional<Device> gpu_;
  double terabytes_ = 1;  // A second.
  double teraflops_ = 30;
  Measurements<int, Budget> budget_;
};

}  // namespace spindrift::learn
