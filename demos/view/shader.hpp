#pragma once

#include <glm/mat4x4.hpp>

#include <array>
#include <initializer_list>
#include <string_view>

#include "demos/view/gl_object.hpp"

namespace spindrift::demo {

/// A vertex and a fragment stage. Each is made of files of shaders/, joined in the order given.
class Shader {
 public:
  using Files = std::initializer_list<std::string_view>;

  Shader(Files vertex, Files fragment);

  void use() const;

  /// In whichever stages have the uniform.
  void set(const char* uniform, int value) const;
  void set(const char* uniform, float value) const;
  void set(const char* uniform, glm::vec2 value) const;
  void set(const char* uniform, glm::vec3 value) const;
  void set(const char* uniform, const glm::mat4& value) const;

 private:
  template <class Setter, class... Values>
  void set_in_stages(Setter setter, const char* uniform, Values... values) const;

  std::array<GlObject, 2> stages_;
  GlObject pipeline_{glCreateProgramPipelines, glDeleteProgramPipelines};
};

}  // namespace spindrift::demo
