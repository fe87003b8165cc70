#pragma once

#include "demos/filter/live_filter.hpp"
#include "demos/filter/panes.hpp"
#include "demos/view/shader.hpp"

namespace spindrift::demo {

/// How a picture's numbers become the screen's.
struct Tone {
  bool encoded = false;  ///< They have the sRGB curve.
  double exposure = 0;   ///< In stops.
};

/// Draws the panes' textures.
class PanePainter {
 public:
  /// Into the bound framebuffer, which has `size` pixels.
  void draw(const Panes& panes, const LiveFilter& live, const PaintedMask& mask, const Tone& tone,
            glm::ivec2 size) const;

 private:
  Shader picture_{{"pane.vert"}, {"pane.glsl", "picture.frag"}};
  Shader spectrum_{{"pane.vert"}, {"pane.glsl", "spectrum.frag"}};
  GlObject no_vertices_{glCreateVertexArrays, glDeleteVertexArrays};
};

}  // namespace spindrift::demo
