#include "engine/render/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <string>

#include "spindrift/error.hpp"

namespace spindrift::render {
namespace {

void check(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC log,
           Program::Files files) {
  GLint passed = GL_FALSE;
  get(object, status, &passed);
  if (passed == GL_TRUE) {
    return;
  }
  std::array<char, 2048> text{};
  log(object, text.size(), nullptr, text.data());
  throw Error(
      ErrorKind::failed,
      fmt::format("OpenGL refused the renderer's {}: {}", fmt::join(files, " + "), text.data()),
      "Update the graphics driver.");
}

}  // namespace

Program::Program(const Gl& gl)
    : gl_(gl), program_(gl, gl->CreateProgram(), [](const gl::Api& api, GLuint name) {
        api.DeleteProgram(name);
      }) {}

Program::Program(const Gl& gl, std::string_view defines, Files vertex, Files fragment)
    : Program(gl) {
  attach(GL_VERTEX_SHADER, defines, vertex);
  attach(GL_FRAGMENT_SHADER, defines, fragment);
  link(fragment);
}

Program::Program(const Gl& gl, std::string_view defines, Files compute) : Program(gl) {
  attach(GL_COMPUTE_SHADER, defines, compute);
  link(compute);
}

void Program::attach(GLenum stage, std::string_view defines, Files files) const {
  const auto texts = shader_files();
  std::string source = fmt::format("#version 450 core\n{}#line 1 0\n{}", defines,
                                   texts.at("shaders/render/frame.glsl"));
  int number = 0;
  for (const std::string_view file : files) {
    source +=
        fmt::format("#line 1 {}\n{}", ++number, texts.at(fmt::format("shaders/render/{}", file)));
  }
  const Resource shader(gl_, gl_->CreateShader(stage),
                        [](const gl::Api& api, GLuint name) { api.DeleteShader(name); });
  const char* text = source.c_str();
  gl_->ShaderSource(shader.get(), 1, &text, nullptr);
  gl_->CompileShader(shader.get());
  check(shader.get(), GL_COMPILE_STATUS, gl_->GetShaderiv, gl_->GetShaderInfoLog, files);
  gl_->AttachShader(name(), shader.get());
}

void Program::link(Files files) const {
  gl_->LinkProgram(name());
  check(name(), GL_LINK_STATUS, gl_->GetProgramiv, gl_->GetProgramInfoLog, files);
}

void Program::set(const char* uniform, const glm::vec4& value) const {
  gl_->ProgramUniform4fv(name(), gl_->GetUniformLocation(name(), uniform), 1,
                         glm::value_ptr(value));
}

void Program::set(const char* uniform, const glm::mat4& value) const {
  gl_->ProgramUniformMatrix4fv(name(), gl_->GetUniformLocation(name(), uniform), 1, GL_FALSE,
                               glm::value_ptr(value));
}

void Program::paint(GLuint texture, glm::ivec2 size, glm::ivec2 corner) const {
  gl_->BindImageTexture(0, texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA16F);
  set("painted_corner", glm::vec4(corner, 0, 0));
  use();
  gl_->DispatchCompute((size.x + 7) / 8, (size.y + 7) / 8, 1);
  gl_->MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                     GL_FRAMEBUFFER_BARRIER_BIT);
}

}  // namespace spindrift::render
