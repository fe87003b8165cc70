#pragma once

#include <glm/vec2.hpp>

#include "demos/view/gl_object.hpp"

namespace spindrift::demo {

/// A framebuffer of RGBA8 with depth.
class RenderTarget {
 public:
  /// 0 samples is no multisampling. Throws if OpenGL cannot make it.
  RenderTarget(glm::ivec2 size, int samples);

  [[nodiscard]] glm::ivec2 size() const { return size_; }
  [[nodiscard]] GLuint framebuffer() const { return framebuffer_.name(); }

 private:
  glm::ivec2 size_;
  GlObject colour_{glCreateRenderbuffers, glDeleteRenderbuffers};
  GlObject depth_{glCreateRenderbuffers, glDeleteRenderbuffers};
  GlObject framebuffer_{glCreateFramebuffers, glDeleteFramebuffers};
};

}  // namespace spindrift::demo
