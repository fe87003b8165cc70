#include "engine/gl/objects.hpp"

#include <fmt/format.h>

#include <algorithm>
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

detail::GlName make_object(const std::shared_ptr<const Api>& gl, bool texture) {
  GLuint name = 0;
  if (texture) {
    gl->CreateTextures(GL_TEXTURE_2D_ARRAY, 1, &name);
  } else {
    gl->CreateBuffers(1, &name);
  }
  return {gl, texture ? detail::GlKind::texture : detail::GlKind::buffer, name};
}

Objects::Objects(std::shared_ptr<const Api> gl, const Layout& layout)
    : gl_(std::move(gl)), layout_(layout) {
  gl_->require_context();
  require_lent();
  for (int plane = 0; plane < layout.planes; ++plane) {
    objects_.push_back(make_object(gl_, layout.texture));
    if (layout.lent.at(plane) == 0 &&
        !(layout.texture ? allocate_texture(plane) : allocate_buffer(plane))) {
      throw Error(ErrorKind::out_of_memory,
                  fmt::format("OpenGL has no room for {:.1f} MB.",
                              static_cast<double>(layout.bytes()) / 1e6),
                  "Ask for a smaller size, or for half precision.",
                  layout.texture ? "glTextureStorage3D" : "glNamedBufferStorage");
    }
  }
}

GLuint Objects::name(int plane) const {
  return layout_.lent.at(plane) != 0 ? layout_.lent.at(plane) : objects_.at(plane).get();
}

void Objects::require_lent() const {
  for (int plane = 0; plane < layout_.planes; ++plane) {
    const GLuint lent = layout_.lent.at(plane);
    if (lent == 0) {
      continue;
    }
    if (std::ranges::count(layout_.lent, lent) > 1) {
      throw Error(ErrorKind::invalid_input, fmt::format("gl_names has {} twice.", lent),
                  "Give each plane an object of its own.");
    }
    layout_.texture ? require_texture(plane) : require_buffer(plane);
  }
}

void Objects::require_texture(int plane) const {
  const GLuint lent = name(plane);
  const auto parameter = [&](GLenum what) {
    GLint value = 0;
    gl_->GetTextureParameteriv(lent, what, &value);
    return value;
  };
  const auto of_base = [&](GLenum what) {
    GLint value = 0;
    gl_->GetTextureLevelParameteriv(lent, 0, what, &value);
    return value;
  };
  const GLenum format = layout_.format(plane);
  if (gl_->IsTexture(lent) == GL_FALSE || parameter(GL_TEXTURE_TARGET) != GL_TEXTURE_2D_ARRAY ||
      parameter(GL_TEXTURE_IMMUTABLE_FORMAT) == GL_FALSE ||
      parameter(GL_TEXTURE_IMMUTABLE_LEVELS) < layout_.levels() ||
      std::cmp_not_equal(of_base(GL_TEXTURE_INTERNAL_FORMAT), format) ||
      of_base(GL_TEXTURE_WIDTH) != layout_.size || of_base(GL_TEXTURE_HEIGHT) != layout_.size ||
      of_base(GL_TEXTURE_DEPTH) != layout_.layers) {
    const char* of_four = format == GL_RGBA16F ? "GL_RGBA16F" : "GL_RGBA32F";
    throw Error(
        ErrorKind::invalid_input,
        fmt::format("{} is not the name of a texture that suits this sea.", lent),
        fmt::format("Make it with glTexStorage3D(GL_TEXTURE_2D_ARRAY, {0}, {1}, {2}, {2}, {3}).",
                    layout_.levels(), format == GL_RG16F ? "GL_RG16F" : of_four, layout_.size,
                    layout_.layers));
  }
}

void Objects::require_buffer(int plane) const {
  const std::size_t size = usable_buffer_size(*gl_, name(plane));
  GLint64 immutable = GL_FALSE;
  gl_->GetNamedBufferParameteri64v(name(plane), GL_BUFFER_IMMUTABLE_STORAGE, &immutable);
  if (immutable == GL_FALSE || size < layout_.level_bytes(plane, 0)) {
    throw Error(
        ErrorKind::invalid_input, fmt::format("Buffer {} does not suit this sea.", name(plane)),
        fmt::format("Give it {} bytes with glBufferStorage.", layout_.level_bytes(plane, 0)));
  }
}

bool Objects::allocate_texture(int plane) const {
  const GLuint name = this->name(plane);
  gl_->TextureStorage3D(name, layout_.levels(), layout_.format(plane), layout_.size, layout_.size,
                        layout_.layers);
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
      } else if (layout_.lent.at(plane) != 0) {
        write_buffer(*gl_, name(plane), 0, {texels, layout_.level_bytes(plane, 0)},
                     objects_.at(plane).get());
      } else {
        gl_->NamedBufferSubData(name(plane), 0,
                                static_cast<GLsizeiptr>(layout_.level_bytes(plane, 0)), texels);
      }
    }
  }
}

}  // namespace spindrift::gl
