#include "engine/render/resource.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "spindrift/error.hpp"

namespace spindrift::render {
namespace {

using detail::GlKind;

/// For the kinds of object that OpenGL makes by a count and an array.
template <class Create, class... Target>
Resource make(const Gl& gl, GlKind kind, Create create, Target... target) {
  GLuint name = 0;
  create(target..., 1, &name);
  return {gl, kind, name};
}

}  // namespace

Resource make_texture(const Gl& gl, const TextureShape& shape) {
  Resource texture = make(gl, GlKind::texture, gl->CreateTextures, shape.target);
  const GLuint name = texture.get();
  const glm::ivec2 size = shape.size;
  if (shape.target == GL_TEXTURE_2D_MULTISAMPLE) {
    gl->TextureStorage2DMultisample(name, shape.depth, shape.format, size.x, size.y, GL_TRUE);
  } else {
    const auto longest = static_cast<unsigned>(std::max(size.x, size.y));
    const int levels = shape.mipmaps ? static_cast<int>(std::bit_width(longest)) : 1;
    if (shape.target == GL_TEXTURE_2D) {
      gl->TextureStorage2D(name, levels, shape.format, size.x, size.y);
    } else {
      gl->TextureStorage3D(name, levels, shape.format, size.x, size.y, shape.depth);
    }
    gl->TextureParameteri(name, GL_TEXTURE_MIN_FILTER,
                          shape.mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    if (shape.anisotropic && filters_anisotropically(*gl)) {
      gl->TextureParameteri(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, 16);
    }
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
      gl->TextureParameteri(name, axis, shape.wrap);
    }
  }
  GLint width = 0;
  gl->GetTextureLevelParameteriv(name, 0, GL_TEXTURE_WIDTH, &width);
  if (width != size.x) {
    throw Error(ErrorKind::out_of_memory,
                fmt::format("OpenGL has no room for a picture of {} x {}.", size.x, size.y),
                "Draw a smaller one, or at a lower quality.", "glTextureStorage2D");
  }
  return texture;
}

Resource make_buffer(const Gl& gl, std::size_t bytes, const void* data) {
  Resource buffer = make(gl, GlKind::buffer, gl->CreateBuffers);
  gl->NamedBufferStorage(buffer.get(), static_cast<GLsizeiptr>(bytes), data,
                         GL_DYNAMIC_STORAGE_BIT);
  GLint64 granted = 0;
  gl->GetNamedBufferParameteri64v(buffer.get(), GL_BUFFER_SIZE, &granted);
  if (std::cmp_not_equal(granted, bytes)) {
    throw Error(ErrorKind::out_of_memory,
                fmt::format("OpenGL has no room for a buffer of {} bytes.", bytes),
                "Use smaller meshes, or a lower quality.", "glNamedBufferStorage");
  }
  return buffer;
}

Resource make_vertex_array(const Gl& gl) {
  return make(gl, GlKind::vertex_array, gl->CreateVertexArrays);
}

Resource make_sampler(const Gl& gl) { return make(gl, GlKind::sampler, gl->CreateSamplers); }

Resource make_framebuffer(const Gl& gl) {
  return make(gl, GlKind::framebuffer, gl->CreateFramebuffers);
}

bool filters_anisotropically(const gl::Api& gl) {
  return gl.EXT_texture_filter_anisotropic != 0 && !gl.info().software;
}

}  // namespace spindrift::render
