#include "engine/render/resource.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "spindrift/error.hpp"

namespace spindrift::render {
namespace {

/// For the kinds of object that OpenGL makes and deletes by a count and an array.
template <auto create, auto destroy, class... Target>
Resource make(const Gl& gl, Target... target) {
  GLuint name = 0;
  ((*gl).*create)(target..., 1, &name);
  return {gl, name, [](const gl::Api& api, GLuint own) { (api.*destroy)(1, &own); }};
}

}  // namespace

Resource::Resource(Gl gl, GLuint name, Deleter deleter)
    : gl_(std::move(gl)), name_(name), deleter_(deleter) {}

Resource& Resource::operator=(Resource&& other) noexcept {
  std::swap(gl_, other.gl_);
  std::swap(name_, other.name_);
  std::swap(deleter_, other.deleter_);
  return *this;
}

Resource::~Resource() {
  // A context that was destroyed first took its objects with it.
  if (gl_ && gl_->has_context()) {
    deleter_(*gl_, name_);
  }
}

Resource make_texture(const Gl& gl, const TextureShape& shape) {
  Resource texture = make<&gl::Api::CreateTextures, &gl::Api::DeleteTextures>(gl, shape.target);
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
  Resource buffer = make<&gl::Api::CreateBuffers, &gl::Api::DeleteBuffers>(gl);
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
  return make<&gl::Api::CreateVertexArrays, &gl::Api::DeleteVertexArrays>(gl);
}

Resource make_sampler(const Gl& gl) {
  return make<&gl::Api::CreateSamplers, &gl::Api::DeleteSamplers>(gl);
}

Resource make_framebuffer(const Gl& gl) {
  return make<&gl::Api::CreateFramebuffers, &gl::Api::DeleteFramebuffers>(gl);
}

bool filters_anisotropically(const gl::Api& gl) {
  return gl.EXT_texture_filter_anisotropic != 0 && !gl.info().software;
}

}  // namespace spindrift::render
