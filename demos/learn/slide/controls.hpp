#pragma once

#include <span>
#include <string>
#include <vector>

#include "demos/learn/slide/slide.hpp"
#include "spindrift/range.hpp"

namespace spindrift::learn {

/// Where a number comes from.
enum class Source {
  measured,  ///< A run on this machine: the output of a transform, a counter or a clock.
  modelled,  ///< Worked out from the kernel's maps, or by a formula.
};

/// Labels a number. `right` is the middle of the label's right edge.
Box tag(Slide& slide, Point right, Source source);
/// Returns whether it was pressed.
bool button(Slide& slide, const Box& box, const std::string& name, bool lit = false);

/// The column beside the picture. Each call takes the next row, and returns whether the user has
/// changed its value.
class Controls {
 public:
  Controls(Slide& slide, const Box& room) : slide_(slide), room_(room) {}

  /// `format` is fmt's, for the value.
  bool slider(const std::string& name, double& value, Range range, double step, const char* format);
  bool slider(const std::string& name, int& value, Range range);
  /// `value` is one of `stops`.
  bool stops(const std::string& name, int& value, const std::vector<int>& stops);
  bool choice(int& index, const std::vector<std::string>& names);
  void readout(const std::string& name, const std::string& value, Source source);

 private:
  Box take(double height);
  /// Returns the share of its travel to which it is dragged.
  std::optional<double> track(const std::string& name, const std::string& shown, double share);

  Slide& slide_;
  Box room_;
};

}  // namespace spindrift::learn
