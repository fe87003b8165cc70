#pragma once

#include <array>
#include <vector>

#include "engine/render/program.hpp"
#include "engine/render/view.hpp"

namespace spindrift::render {

/// A flat mesh from under the eye to the horizon: nested square levels, each with twice the
/// spacing of the one inside it (Losasso and Hoppe 2004). Every level snaps to its own spacing, so
/// vertices stay put as the eye moves. shaders/render/surface.vert places them.
class Clipmap {
 public:
  /// `cells` along a level's side is a multiple of 16.
  Clipmap(const Gl& gl, int cells);

  /// Draws what the view may see, from near to far. No wave takes a vertex farther than `sway`.
  void draw(const Program& program, const View& view, glm::dvec3 sway) const;

 private:
  static constexpr int blocks = 16;  // Along a level's side; each is culled as a whole.

  /// Where each block's indices start, and where the last one's end.
  using Starts = std::array<GLsizei, blocks * blocks + 1>;

  Starts add_level(std::vector<GLuint>& indices, glm::ivec2 hole, int hole_cells) const;
  void draw_level(const Starts& starts, const View& view, glm::dvec2 corner, double spacing,
                  glm::dvec3 sway) const;

  Gl gl_;
  int cells_;
  Starts centre_{};
  std::array<Starts, 4> rings_{};  // The level inside sits 0 or 1 cell off centre on each axis.
  Resource indices_;
  Resource array_;
};

}  // namespace spindrift::render
