#pragma once

#include <span>
#include <vector>

#include "demos/learn/slide/slide.hpp"
#include "demos/learn/slide/texture.hpp"
#include "demos/learn/trace/line_trace.hpp"
#include "spindrift/plan.hpp"
#include "spindrift/range.hpp"

// Square pictures, row after row.

namespace spindrift::learn {

using Greys = std::vector<float>;

enum class Shades {
  grey,
  rising,
  with_sign,  ///< Dark in the middle.
};

Colour shade(Shades shades, double share);

class Picture {
 public:
  /// `range` is what the shades span.
  void set(std::span<const float> values, Shades shades, Range range = {0, 1});
  /// Returns the square that it took.
  Box draw(Slide& slide, const Box& room) const;

 private:
  demo::GlObject texture_ = no_texture();
};

/// Two of the program's samples as they look, from 0 to 1. `side` divides 512.
Greys chart_greys(int side);
Greys hills_greys(const Device& device, int side);

Values transformed(const Device& device, Direction direction, Values values);
Greys real_parts(const Values& values);
/// log10 of each magnitude.
Greys log_magnitudes(const Values& values);
/// Moves the first row and column to the middle.
Greys centred(const Greys& values);

}  // namespace spindrift::learn
