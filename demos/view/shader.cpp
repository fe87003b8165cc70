#include "demos/view/shader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <map>
#include <string>

#include "spindrift/error.hpp"

namespace spindrift::demo {

std::map<std::string_view, std::string_view> shader_files();

namespace {

void check(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC log,
           Shader::Files files) {
  GLint passed = GL_FALSE;
  get(object, status, &passed);
  if (passed == GL_FALSE) {
    std::array<char, 1024> text{};
    log(object, text.size(), nullptr, text.data());
    throw Error(ErrorKind::failed,
                fmt::format("OpenGL refused {}: {}", fmt::join(files, " + "), text.data()),
                "Update the graphics driver.");
  }
}

void attach(GLuint program, GLenum stage, Shader::Files files, std::string_view defines) {
  std::string source = fmt::format("#version 450 core\n{}\n", defines);
  int index = 0;
  for (const std::string_view file : files) {
    source +=
        fmt::format("#line 1 {}\n{}", index++, shader_files().at(fmt::format("shaders/{}", file)));
  }
  const GlObject shader(glCreateShader(stage),
                        [](GLsizei, const GLuint* name) { glDeleteShader(*name); });
  const char* text = source.c_str();
  glShaderSource(shader.name(), 1, &text, nullptr);
  glCompileShader(shader.name());
  check(shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, files);
  glAttachShader(program, shader.name());
}

}  // namespace

Shader::Shader(Files vertex, Files fragment, std::string_view defines)
    : program_(glCreateProgram(), [](GLsizei, const GLuint* name) { glDeleteProgram(*name); }) {
  attach(program_.name(), GL_VERTEX_SHADER, vertex, defines);
  attach(program_.name(), GL_FRAGMENT_SHADER, fragment, defines);
  glLinkProgram(program_.name());
  check(program_.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, fragment);
}

GLint Shader::location(const char* uniform) const {
  return glGetUniformLocation(program_.name(), uniform);
}

void Shader::set(const char* uniform, int value) const {
  glProgramUniform1i(program_.name(), location(uniform), value);
}

void Shader::set(const char* uniform, float value) const {
  glProgramUniform1f(program_.name(), location(uniform), value);
}

void Shader::set(const char* uniform, glm::vec2 value) const {
  glProgramUniform2f(program_.name(), location(uniform), value.x, value.y);
}

void Shader::set(const char* uniform, glm::vec3 value) const {
  glProgramUniform3f(program_.name(), location(uniform), value.x, value.y, value.z);
}

void Shader::set(const char* uniform, const glm::mat4& value) const {
  glProgramUniformMatrix4fv(program_.name(), location(uniform), 1, GL_FALSE, glm::value_ptr(value));
}

void Shader::set(const char* uniform, std::span<const glm::vec4> values) const {
  glProgramUniform4fv(program_.name(), location(uniform), static_cast<GLsizei>(values.size()),
                      glm::value_ptr(values.front()));
}

}  // namespace spindrift::demo
