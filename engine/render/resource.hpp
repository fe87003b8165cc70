#pragma once

#include <glm/vec2.hpp>

#include <cstddef>
#include <memory>

#include "engine/gl/api.hpp"
#include "spindrift/gl_name.hpp"

namespace spindrift::render {

using Gl = std::shared_ptr<const gl::Api>;
using Resource = detail::GlName;

struct TextureShape {
  GLenum format;
  glm::ivec2 size;
  GLenum target = GL_TEXTURE_2D;
  int depth = 1;  ///< Layers, slices or samples, as the target has them.
  bool mipmaps = false;
  bool anisotropic = false;
  GLint wrap = GL_CLAMP_TO_EDGE;
};

/// Linearly filtered. Throws an Error of kind out_of_memory if OpenGL has no room.
Resource make_texture(const Gl& gl, const TextureShape& shape);
/// It throws likewise. `data` may be null.
Resource make_buffer(const Gl& gl, std::size_t bytes, const void* data);
Resource make_vertex_array(const Gl& gl);
Resource make_sampler(const Gl& gl);
Resource make_framebuffer(const Gl& gl);

/// Software OpenGL offers it, and is many times slower with it.
bool filters_anisotropically(const gl::Api& gl);

}  // namespace spindrift::render
