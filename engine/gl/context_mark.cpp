#include "engine/gl/context_mark.hpp"

#include <algorithm>
#include <random>

namespace spindrift::gl {
namespace {

GLint divisor_of(const GladGLContext& gl, GLuint vertex_array) {
  GLint divisor = 0;
  gl.GetVertexArrayIndexediv(vertex_array, 0, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &divisor);
  return divisor;
}

std::array<GLfloat, 4> border_colour_of(const GladGLContext& gl, GLuint sampler) {
  std::array<GLfloat, 4> colour{};
  gl.GetSamplerParameterfv(sampler, GL_TEXTURE_BORDER_COLOR, colour.data());
  return colour;
}

}  // namespace

ContextMark ContextMark::make(const GladGLContext& gl) {
  std::random_device random;
  const GLint divisor = std::uniform_int_distribution<GLint>(1 << 16)(random);
  std::array<GLfloat, 4> colour{};
  std::ranges::generate(colour, [&] { return std::uniform_real_distribution<GLfloat>()(random); });

  ContextMark mark;
  gl.CreateVertexArrays(1, &mark.vertex_array);
  gl.VertexArrayBindingDivisor(mark.vertex_array, 0, divisor);
  gl.CreateSamplers(1, &mark.sampler);
  gl.SamplerParameterfv(mark.sampler, GL_TEXTURE_BORDER_COLOR, colour.data());
  // Read back, in case the driver keeps fewer bits.
  mark.divisor = divisor_of(gl, mark.vertex_array);
  mark.border_colour = border_colour_of(gl, mark.sampler);
  return mark;
}

bool ContextMark::is_current(const GladGLContext& gl) const {
  return gl.IsVertexArray(vertex_array) == GL_TRUE && divisor_of(gl, vertex_array) == divisor;
}

bool ContextMark::is_in_share_group(const GladGLContext& gl) const {
  return gl.IsSampler(sampler) == GL_TRUE && border_colour_of(gl, sampler) == border_colour;
}

}  // namespace spindrift::gl
