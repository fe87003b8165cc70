#include "engine/gl/objects.hpp"

#include <fmt/format.h>

#include <utility>

#include "engine/gl/transfer.hpp"
#include "spindrift/error.hpp"

namespace spindrift::gl {

std::size_t Layout::offset(int plane, int level) const {
  std::size_t sum = 0;
  for (int before = 0; before < plane * levels() + level; ++before) {
    sum += level_bytes(before / levels(), before % levels());
  }
  return sum;
}

Object::Object(std::shared_ptr<const Api> gl, bool texture)
    : gl_(std::move(gl)), texture_(texture) {
  if (texture_) {
    gl_->CreateTextures(GL_TEXTURE_2D_ARRAY, 1, &name_);
  } else {
    gl_->CreateBuffers(1, &name_);
  }
}

Object::~Object() {
  // A context that was destroyed first took its objects with it.
  if (gl_ && gl_->has_context()) {
    (texture_ ? gl_->DeleteTextures : gl_->DeleteBuffers)(1, &name_);
  }
}

Objects::Objects(std::shared_ptr<const Api> gl, const Layout& layout)
    : gl_(std::move(gl)), layout_(layout) {
  gl_->require_context();
  for (int plane = 0; plane < layout.planes; ++plane) {
    objects_.emplace_back(gl_, layout.texture);
    if (!(layout.texture ? allocate_texture(plane) : allocate_buffer(plane))) {
      throw Error(ErrorKind::out_of_memory,
                  fmt::format("OpenGL has no room for {:.1f} MB.",
                              static_cast<double>(layout.bytes()) / 1e6),
                  "Ask for a smaller size, or for half precision.",
                  layout.texture ? "glTextureStorage3D" : "glNamedBufferStorage");
    }
  }
}

bool Objects::allocate_texture(int plane) const {
  const GLuint name = this->name(plane);
  const GLenum of_four = layout_.half ? GL_RGBA16F : GL_RGBA32F;
  gl_->TextureStorage3D(name, layout_.levels(), layout_.has_pairs(plane) ? GL_RG16F : of_four,
                        layout_.size, layout_.size, layout_.layers);
  gl_->TextureParameteri(name, GL_TEXTURE_MIN_FILTER,
                         layout_.mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
  GLint width = 0;
  gl_->GetTextureLevelParameteriv(name, 0, GL_TEXTURE_WIDTH, &width);
  return width == layout_.size;
}

bool Objects::allocate_buffer(int plane) const {
  const GLuint name = this->name(plane);
  const auto bytes = static_cast<GLsizeiptr>(layout_.level_bytes(plane, 0));
  gl_->NamedBufferStorage(name, bytes, nullptr, GL_DYNAMIC_STORAGE_BIT);
  GLint64 granted = 0;
  gl_->GetNamedBufferParameteri64v(name, GL_BUFFER_SIZE, &granted);
  return granted == bytes;
}

void Objects::upload(const std::byte* data, int planes) const {
  const PlainPixelStore plain(*gl_, Transfer::to_gl);
  for (int plane = 0; plane < planes; ++plane) {
    const bool pairs = layout_.has_pairs(plane);
    for (int level = 0; level < layout_.levels(); ++level) {
      const std::byte* texels = data + layout_.offset(plane, level);
      const int side = layout_.size >> level;
      if (layout_.texture) {
        gl_->TextureSubImage3D(name(plane), level, 0, 0, 0, side, side, layout_.layers,
                               pairs ? GL_RG : GL_RGBA,
                               layout_.half || pairs ? GL_HALF_FLOAT : GL_FLOAT, texels);
      } else {
        gl_->NamedBufferSubData(name(plane), 0,
                                static_cast<GLsizeiptr>(layout_.level_bytes(plane, 0)), texels);
      }
    }
  }
}

}  // namespace spindrift::gl
