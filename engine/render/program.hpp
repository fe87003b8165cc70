#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <initializer_list>
#include <map>
#include <string_view>

#include "engine/render/resource.hpp"

namespace spindrift::render {

/// The text of shaders/render, embedded by the build.
std::map<std::string_view, std::string_view> shader_files();

class Program {
 public:
  /// Files of shaders/render, joined in this order after frame.glsl.
  using Files = std::initializer_list<std::string_view>;

  Program(const Gl& gl, std::string_view defines, Files vertex, Files fragment);
  Program(const Gl& gl, std::string_view defines, Files compute);

  [[nodiscard]] GLuint name() const { return program_.get(); }
  void use() const { gl_->UseProgram(name()); }
  void set(const char* uniform, const glm::vec4& value) const;
  void set(const char* uniform, const glm::mat4& value) const;

  /// Runs a compute shader of 8 x 8 threads over a rectangle of a texture, which it stores as image
  /// 0, and makes the result visible to what follows.
  void paint(GLuint texture, glm::ivec2 size, glm::ivec2 corner = {0, 0}) const;

 private:
  explicit Program(const Gl& gl);
  void attach(GLenum stage, std::string_view defines, Files files) const;
  void link(Files files) const;

  Gl gl_;
  Resource program_;
};

/// Throws unless a context is current that has all that the renderer uses.
void require_features(const gl::Api& gl);

}  // namespace spindrift::render
