#pragma once

#include <glm/vec2.hpp>

#include "demos/view/gl_object.hpp"

namespace spindrift::demo {

/// RGBA8 with depth.
class Framebuffer {
 public:
  /// Throws if OpenGL cannot make it.
  explicit Framebuffer(glm::ivec2 size);

  [[nodiscard]] glm::ivec2 size() const { return size_; }
  [[nodiscard]] GLuint name() const { return framebuffer_.name(); }

 private:
  glm::ivec2 size_;
  GlObject colour_{glCreateRenderbuffers, glDeleteRenderbuffers};
  GlObject depth_{glCreateRenderbuffers, glDeleteRenderbuffers};
  GlObject framebuffer_{glCreateFramebuffers, glDeleteFramebuffers};
};

}  // namespace spindrift::demo
