#pragma once

#include <glad/gl.h>

#include <array>

namespace spindrift::gl {

/// Tells one OpenGL context from all others, by two objects that hold random numbers and are never
/// bound. A handle from EGL or GLX would not do: the next context often gets a destroyed one's.
///
/// The tests need a current context with direct state access. They raise no OpenGL error in any.
struct ContextMark {
  /// Marks the current context. The caller deletes the two objects.
  static ContextMark make(const GladGLContext& gl);

  [[nodiscard]] bool is_current(const GladGLContext& gl) const;
  /// Whether the current context is the marked one, or shares its textures and buffers.
  [[nodiscard]] bool is_in_share_group(const GladGLContext& gl) const;

  bool operator==(const ContextMark&) const = default;

  GLuint vertex_array = 0;  ///< Contexts never share these.
  GLint divisor = 0;
  GLuint sampler = 0;  ///< A share group shares these.
  std::array<GLfloat, 4> border_colour{};
};

}  // namespace spindrift::gl
