#include "engine/render/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <string>

#include "spindrift/error.hpp"

namespace spindrift::render {
namespace {

/// What the shaders use of GLSL 4.50.
const gl::Api::Extensions shader_extensions{"GL_ARB_gpu_shader5",
                                            "GL_ARB_shader_image_load_store",
                                            "GL_ARB_shader_image_size",
                                            "GL_ARB_shader_storage_buffer_object",
                                            "GL_ARB_shading_language_420pack",
                                            "GL_ARB_shading_language_packing"};

std::string preamble(const gl::Api& gl, GLenum stage) {
  if (gl.VERSION_4_5 != 0) {
    return "#version 450 core\n";
  }
  return fmt::format(
      "#version 330 core\n#extension {} : require\n{}",
      fmt::join(shader_extensions, " : require\n#extension "),
      stage == GL_COMPUTE_SHADER ? "#extension GL_ARB_compute_shader : require\n" : "");
}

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

void require_features(const gl::Api& gl) {
  gl.require_context();
  gl.require("The renderer", {"GL_ARB_clip_control", "GL_ARB_compute_shader", "GL_ARB_multi_bind",
                              "GL_ARB_sample_shading", "GL_ARB_separate_shader_objects",
                              "GL_ARB_texture_storage_multisample", "GL_ARB_viewport_array"});
  gl.require("The renderer", shader_extensions);
}

Program::Program(const Gl& gl)
    : gl_(gl), program_(gl, detail::GlKind::program, gl->CreateProgram()) {}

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
  std::string source = fmt::format("{}{}#line 1 0\n{}", preamble(*gl_, stage), defines,
                                   texts.at("shaders/render/frame.glsl"));
  int number = 0;
  for (const std::string_view file : files) {
    source +=
        fmt::format("#line 1 {}\n{}", ++number, texts.at(fmt::format("shaders/render/{}", file)));
  }
  const Resource shader(gl_, detail::GlKind::shader, gl_->CreateShader(stage));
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
