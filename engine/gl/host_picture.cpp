#include "engine/gl/host_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/gl/transfer.hpp"
#include "spindrift/error.hpp"

namespace spindrift::gl {
namespace {

constexpr std::array<GLenum, 4> layouts{GL_RED, GL_RG, GL_RGB, GL_RGBA};
constexpr std::array<GLenum, 4> types{GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_HALF_FLOAT, GL_FLOAT};

}  // namespace

HostPicture HostPicture::texture(const std::shared_ptr<const Api>& gl, GLuint name, int width,
                                 int height) {
  HostPicture picture(gl, name);
  picture.storage_ = picture.current_storage();
  if (picture.storage_.size != static_cast<std::size_t>(width) ||
      picture.storage_.height != height) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("Texture {} is {} x {}, and the filter is {} x {}.", name,
                            picture.storage_.size, picture.storage_.height, width, height),
                "Give both the same size.");
  }
  picture.find_format();
  picture.bytes_ = PixelFormat{picture.number_, picture.channels_}.pixel_bytes() * width * height;
  return picture;
}

HostPicture HostPicture::buffer(const std::shared_ptr<const Api>& gl, GLuint name,
                                std::size_t bytes) {
  HostPicture picture(gl, name);
  picture.storage_ = {usable_buffer_size(*gl, name), 0, 0};
  if (picture.storage_.size < bytes) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("Buffer {} has {} bytes, and the picture takes {}.", name,
                            picture.storage_.size, bytes),
                "Give it room for all the pixels.");
  }
  picture.carrier_ = make_object(gl, false);
  picture.bytes_ = bytes;
  return picture;
}

GLint HostPicture::level_parameter(GLenum name) const {
  GLint value = 0;
  gl_->GetTextureLevelParameteriv(name_, 0, name, &value);
  return value;
}

HostPicture::Storage HostPicture::current_storage() const {
  if (!is_texture()) {
    return {usable_buffer_size(*gl_, name_), 0, 0};
  }
  gl_->require_context();
  GLint target = 0;
  if (gl_->IsTexture(name_) == GL_TRUE) {
    gl_->GetTextureParameteriv(name_, GL_TEXTURE_TARGET, &target);
  }
  if (target != GL_TEXTURE_2D) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("{} is not the name of a GL_TEXTURE_2D.", name_),
                "Resolve a multisampled picture or copy a layer into one first.");
  }
  return {static_cast<std::size_t>(level_parameter(GL_TEXTURE_WIDTH)),
          level_parameter(GL_TEXTURE_HEIGHT), level_parameter(GL_TEXTURE_INTERNAL_FORMAT)};
}

void HostPicture::find_format() {
  const GLint type = level_parameter(GL_TEXTURE_RED_TYPE);
  if ((type != GL_FLOAT && type != GL_UNSIGNED_NORMALIZED) ||
      level_parameter(GL_TEXTURE_COMPRESSED) == GL_TRUE) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("Texture {} has the internal format {:#x}.", name_, storage_.format),
                "Use an uncompressed colour format of floats or of normalised unsigned integers.");
  }
  const GLint bits = level_parameter(GL_TEXTURE_RED_SIZE);
  bool even = bits == 8 || bits == 16 || bits == 32;
  for (const GLenum channel :
       {GL_TEXTURE_RED_SIZE, GL_TEXTURE_GREEN_SIZE, GL_TEXTURE_BLUE_SIZE, GL_TEXTURE_ALPHA_SIZE}) {
    const GLint size = level_parameter(channel);
    channels_ += size > 0 ? 1 : 0;
    even = even && (size == 0 || size == bits);
  }
  mappable_ = even && channels_ != 3;
  if (even && bits < 32) {
    const Number sixteen = type == GL_FLOAT ? Number::float16 : Number::uint16;
    number_ = bits == 8 ? Number::uint8 : sixteen;
  }
}

void HostPicture::require_unchanged() const {
  if (current_storage() != storage_) {
    throw Error(
        ErrorKind::invalid_input,
        fmt::format("{} {} has a new size or format.", is_texture() ? "Texture" : "Buffer", name_),
        "Make a new filter for it.");
  }
}

void HostPicture::read(void* pixels) const {
  if (!is_texture()) {
    gl_->GetNamedBufferSubData(name_, 0, static_cast<GLsizeiptr>(bytes_), pixels);
    return;
  }
  // In bands, since OpenGL takes the size as an int and the largest picture has 4 GiB.
  const PlainPixelStore plain(*gl_, Transfer::from_gl);
  const std::size_t row_bytes = bytes_ / storage_.height;
  const int band = static_cast<int>((std::size_t{1} << 30) / row_bytes);
  for (int top = 0; top < storage_.height; top += band) {
    const int rows = std::min(band, storage_.height - top);
    gl_->GetTextureSubImage(name_, 0, 0, top, 0, static_cast<GLsizei>(storage_.size), rows, 1,
                            layouts.at(channels_ - 1), types.at(static_cast<int>(number_)),
                            static_cast<GLsizei>(rows * row_bytes),
                            static_cast<std::byte*>(pixels) + top * row_bytes);
  }
}

void HostPicture::write(const void* pixels) const {
  if (carrier_) {
    write_buffer(*gl_, name_, 0, {static_cast<const std::byte*>(pixels), bytes_}, carrier_->get());
    return;
  }
  const PlainPixelStore plain(*gl_, Transfer::to_gl);
  gl_->TextureSubImage2D(name_, 0, 0, 0, static_cast<GLsizei>(storage_.size), storage_.height,
                         layouts.at(channels_ - 1), types.at(static_cast<int>(number_)), pixels);
}

}  // namespace spindrift::gl
