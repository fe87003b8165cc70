#include "demos/view/shader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>

#include <map>
#include <string>

#include "spindrift/error.hpp"

namespace spindrift::demo {

std::map<std::string_view, std::string_view> shader_files();

namespace {

GlObject make_stage(GLenum stage, Shader::Files files) {
  std::string source = "#version 450 core\n";
  for (const std::string_view file : files) {
    source += shader_files().at(fmt::format("shaders/{}", file));
  }
  const char* text = source.c_str();
  GlObject program(glCreateShaderProgramv(stage, 1, &text),
                   [](GLsizei, const GLuint* name) { glDeleteProgram(*name); });
  GLint linked = GL_FALSE;
  glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program.name(), log.size(), nullptr, log.data());
    throw Error(ErrorKind::failed,
                fmt::format("OpenGL refused {}: {}", fmt::join(files, " + "), log.data()),
                "Update the graphics driver.");
  }
  return program;
}

}  // namespace

Shader::Shader(Files vertex, Files fragment)
    : stages_{make_stage(GL_VERTEX_SHADER, vertex), make_stage(GL_FRAGMENT_SHADER, fragment)} {
  glUseProgramStages(pipeline_.name(), GL_VERTEX_SHADER_BIT, stages_[0].name());
  glUseProgramStages(pipeline_.name(), GL_FRAGMENT_SHADER_BIT, stages_[1].name());
}

void Shader::use() const {
  glUseProgram(0);  // A program would come before the pipeline.
  glBindProgramPipeline(pipeline_.name());
}

template <class Setter, class... Values>
void Shader::set_in_stages(Setter setter, const char* uniform, Values... values) const {
  for (const GlObject& stage : stages_) {
    setter(stage.name(), glGetUniformLocation(stage.name(), uniform), values...);
  }
}

void Shader::set(const char* uniform, int value) const {
  set_in_stages(glProgramUniform1i, uniform, value);
}

void Shader::set(const char* uniform, float value) const {
  set_in_stages(glProgramUniform1f, uniform, value);
}

void Shader::set(const char* uniform, glm::vec2 value) const {
  set_in_stages(glProgramUniform2f, uniform, value.x, value.y);
}

void Shader::set(const char* uniform, glm::vec3 value) const {
  set_in_stages(glProgramUniform3f, uniform, value.x, value.y, value.z);
}

void Shader::set(const char* uniform, const glm::mat4& value) const {
  set_in_stages(glProgramUniformMatrix4fv, uniform, 1, GL_FALSE, glm::value_ptr(value));
}

}  // namespace spindrift::demo
