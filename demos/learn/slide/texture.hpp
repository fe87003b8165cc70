#pragma once

#include <imgui.h>

#include <bit>
#include <cstdint>

#include "demos/view/gl_object.hpp"

namespace spindrift::learn {

inline demo::GlObject no_texture() {
  const GLuint name{};
  return {name, glDeleteTextures};
}

/// From RGBA bytes.
inline demo::GlObject make_texture(int width, int height, const void* pixels) {
  GLuint name = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &name);
  glTextureStorage2D(name, 1, GL_RGBA8, width, height);
  glTextureSubImage2D(name, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glTextureParameteri(name, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTextureParameteri(name, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTextureParameteri(name, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return {name, glDeleteTextures};
}

inline ImTextureID id_of(const demo::GlObject& texture) {
  // It is a pointer or an integer, by Dear ImGui's version.
  return std::bit_cast<ImTextureID>(std::uintptr_t{texture.name()});
}

}  // namespace spindrift::learn
