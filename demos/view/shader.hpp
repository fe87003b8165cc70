#pragma once

#include <glm/mat4x4.hpp>

#include <initializer_list>
#include <span>
#include <string_view>

#include "demos/view/gl_object.hpp"

namespace spindrift::demo {

/// A linked program. Each stage is made of files of shaders/, joined in the order given.
class Shader {
 public:
  using Files = std::initializer_list<std::string_view>;

  /// `defines` is GLSL that goes before the files of both stages.
  Shader(Files vertex, Files fragment, std::string_view defines = "");

  void use() const { glUseProgram(program_.name()); }

  void set(const char* uniform, int value) const;
  void set(const char* uniform, float value) const;
  void set(const char* uniform, glm::vec2 value) const;
  void set(const char* uniform, glm::vec3 value) const;
  void set(const char* uniform, const glm::mat4& value) const;
  void set(const char* uniform, std::span<const glm::vec4> values) const;

 private:
  [[nodiscard]] GLint location(const char* uniform) const;

  GlObject program_;
};

}  // namespace spindrift::demo
