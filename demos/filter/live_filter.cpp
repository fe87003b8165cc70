#include "demos/filter/live_filter.hpp"

#include <fmt/core.h>

#include "demos/view/worker.hpp"
#include "spindrift/error.hpp"

namespace spindrift::demo {
namespace {

/// Covers the travel of the lens blur's and the motion blur's sliders. A longer reach doubles it.
constexpr int reserved_reach = 64;

/// CUDA cannot map a texture of three channels.
PixelFormat mappable(PixelFormat format) {
  if (format.channels == 3) {
    format.channels = 4;
    format.alpha = Alpha::ignored;
  }
  return format;
}

GLenum internal_format(const PixelFormat& format) {
  constexpr GLenum formats[4][3] = {{GL_R8, GL_RG8, GL_RGBA8},
                                    {GL_R16, GL_RG16, GL_RGBA16},
                                    {GL_R16F, GL_RG16F, GL_RGBA16F},
                                    {GL_R32F, GL_RG32F, GL_RGBA32F}};
  return formats[static_cast<int>(format.number)][format.channels / 2];
}

GlObject uploaded(const io::Image& picture) {
  constexpr GLenum layouts[] = {GL_RED, GL_RG, GL_RGB, GL_RGBA};
  constexpr GLenum types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_HALF_FLOAT, GL_FLOAT};
  const PixelFormat& format = picture.format;
  GlObject texture =
      make_texture({picture.width, picture.height}, internal_format(mappable(format)));
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTextureSubImage2D(texture.name(), 0, 0, 0, picture.width, picture.height,
                      layouts[format.channels - 1], types[static_cast<int>(format.number)],
                      picture.bytes.data());
  return texture;
}

}  // namespace

GlObject make_texture(glm::ivec2 size, GLenum format) {
  GLuint name = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &name);
  GlObject texture(name, glDeleteTextures);
  glTextureStorage2D(name, 1, format, size.x, size.y);
  GLint width = 0;
  glGetTextureLevelParameteriv(name, 0, GL_TEXTURE_WIDTH, &width);
  if (width != size.x) {
    throw Error(ErrorKind::out_of_memory,
                fmt::format("OpenGL cannot hold a picture of {} x {} pixels.", size.x, size.y),
                "Give an output file, which needs no view.");
  }
  glTextureParameteri(name, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTextureParameteri(name, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTextureParameteri(name, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

LiveFilter::LiveFilter(const Engine& engine, const io::Image& picture)
    : size_(picture.width, picture.height),
      format_(mappable(picture.format)),
      input_(uploaded(picture)),
      spectrum_(make_texture(size_, GL_R16)),
      result_(make_texture(size_, internal_format(format_))),
      filter_(engine, {.width = size_.x,
                       .height = size_.y,
                       .input = {format_, input()},
                       .output = {format_, result()},
                       .spectrum = FilterEnd{.gl_texture = spectrum()},
                       .reserved_reach = reserved_reach}),
      on_gpu_(engine.device().info().backend == Backend::cuda) {}

void LiveFilter::update(const FilterSettings& wish, bool input_changed) {
  bool changed = input_changed;
  if (has_finished(change_)) {
    change_.get();
    shown_ = attempted_;
    changed = true;
  }
  if (!busy() && wish != attempted_) {
    attempted_ = wish;
    if (filter_.is_ready_for(wish)) {
      filter_.change(wish);
      shown_ = wish;
      changed = true;
    } else {
      change_ = std::async(std::launch::async, [this, wish] { filter_.change(wish); });
    }
  }
  // A GPU has time to filter every frame, which keeps the overlay's timings live.
  if (has_result_ ? changed || on_gpu_ : !busy()) {
    filter_.run();
    has_result_ = true;
  }
}

std::size_t LiveFilter::gl_bytes() const {
  return (2 * format_.pixel_bytes() + sizeof(GLushort)) * size_.x * size_.y;
}

}  // namespace spindrift::demo
