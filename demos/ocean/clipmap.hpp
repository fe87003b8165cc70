#pragma once

#include <glm/vec3.hpp>

#include <vector>

#include "demos/view/shader.hpp"

namespace spindrift::demo {

/// A flat mesh from under the eye to the horizon: nested square levels, each with twice the
/// spacing of the one inside it (Losasso and Hoppe 2004). Every level snaps to its own spacing, so
/// vertices stay put as the eye moves. shaders/clipmap.glsl places them.
class Clipmap {
 public:
  /// `cells` along a level's side is a multiple of 4, and at least 16.
  explicit Clipmap(int cells);

  /// Draws from near to far with the shader in use.
  void draw(const Shader& shader, glm::dvec3 eye) const;

 private:
  int cells_;
  IndexedArray centre_;
  std::vector<IndexedArray> rings_;  // The level inside sits 0 or 1 cell off centre on each axis.
};

}  // namespace spindrift::demo
