#pragma once

#include <complex>
#include <span>
#include <string>
#include <vector>

#include "demos/learn/measurements.hpp"
#include "demos/learn/slide/controls.hpp"

namespace spindrift::learn {

inline constexpr double gap = 10;  ///< Between panels.

/// A card with a title, and a label for the numbers in it. Returns the room that is left.
Box panel(Slide& slide, const Box& box, const std::string& title, std::optional<Source> source);

/// Maps values into a box, y up.
struct Axes {
  Box box;
  Range x;
  Range y;
  bool logarithmic = false;

  /// Kept inside the box.
  [[nodiscard]] Point at(double value_x, double value_y) const;
  [[nodiscard]] Point value(Point point) const;
  /// Rules, with their numbers below the box and to its left.
  void grid(Slide& slide, const std::vector<double>& xs, const std::vector<double>& ys) const;
  /// Below the numbers.
  void name_x(Slide& slide, const std::string& name) const;
};

struct Bar {
  std::string name;
  double value;
  std::string shown;
  Colour colour;
};

/// Level bars with their names before them and their values after them.
void bars(Slide& slide, const Box& room, std::span<const Bar> list, double name_width);

/// Marks what can be dragged.
void handle(Slide& slide, Point at, double radius = 9);
/// A complex number of size 1 as a hand on a clock.
void dial(Slide& slide, Point centre, double radius, std::complex<float> value, Colour colour);
Colour phase_colour(std::complex<float> value);
std::string complex_text(std::complex<float> value);
/// "8 × 4 × 4"
std::string product_text(std::span<const int> factors);

/// Returns the result if it is there, and else says in `room` why not.
template <class Result>
const Result* result_or_note(Slide& slide, const Box& room, const Outcome<Result>& outcome) {
  if (outcome.result) {
    return &*outcome.result;
  }
  if (outcome.pending()) {
    slide.wait();
  }
  slide.paragraph(room, outcome.pending() ? "Measuring..." : outcome.obstacle, Size::small,
                  outcome.pending() ? colours::dim : colours::red);
  return nullptr;
}

}  // namespace spindrift::learn
