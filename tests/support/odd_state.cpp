#include "tests/support/odd_state.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <vector>

namespace spindrift::test {
namespace {

constexpr GLuint units = 24;
constexpr auto odd_switches = std::to_array<GLenum>(
    {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD,
     GL_FRAMEBUFFER_SRGB, GL_COLOR_LOGIC_OP, GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_FILL,
     GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_SHADING,
     GL_PRIMITIVE_RESTART, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE5, GL_TEXTURE_CUBE_MAP_SEAMLESS});

using Settings = std::vector<std::pair<GLenum, GLint>>;

const Settings odd_pixel_store{
    {GL_UNPACK_ALIGNMENT, 8},   {GL_UNPACK_ROW_LENGTH, 77}, {GL_UNPACK_IMAGE_HEIGHT, 99},
    {GL_UNPACK_SKIP_PIXELS, 1}, {GL_UNPACK_SKIP_ROWS, 2},   {GL_UNPACK_SKIP_IMAGES, 3},
    {GL_UNPACK_SWAP_BYTES, 1},  {GL_PACK_ALIGNMENT, 8},     {GL_PACK_ROW_LENGTH, 55},
    {GL_PACK_SKIP_PIXELS, 3},   {GL_PACK_SKIP_ROWS, 1},     {GL_PACK_SWAP_BYTES, 1}};
const Settings buffer_bindings{{GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
                               {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
                               {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
                               {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
                               {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
                               {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
                               {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING},
                               {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
                               {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING}};

}  // namespace

void set_odd_state(unsigned framebuffer) {
  std::ranges::for_each(odd_switches, glEnable);
  glDisable(GL_MULTISAMPLE);
  glDisablei(GL_BLEND, 2);
  glBlendFunc(GL_ZERO, GL_ONE);
  glLogicOp(GL_INVERT);
  glCullFace(GL_FRONT_AND_BACK);
  glFrontFace(GL_CW);
  glScissor(1, 2, 3, 4);
  glViewport(5, 6, 7, 8);
  glViewportIndexedf(1, 1, 1, 9, 9);
  glDepthRange(0.75, 0.25);
  glDepthFunc(GL_NEVER);
  glDepthMask(GL_FALSE);
  glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glPolygonOffset(50, 5000);
  glSampleCoverage(0, GL_FALSE);
  glSampleMaski(0, 0);
  glPrimitiveRestartIndex(70);
  glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glStencilFunc(GL_NEVER, 1, 1);
  glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
  for (const auto& [name, value] : odd_pixel_store) {
    glPixelStorei(name, value);
  }

  GLuint name = 0;
  glCreateVertexArrays(1, &name);
  glBindVertexArray(name);
  for (const GLenum target : {GL_UNIFORM_BUFFER, GL_SHADER_STORAGE_BUFFER}) {
    glCreateBuffers(1, &name);
    glNamedBufferData(name, 1024, nullptr, GL_STATIC_DRAW);
    glBindBufferRange(target, 0, name, 256, 512);
    glBindBufferBase(target, 1, name);
  }
  for (const auto& [target, binding] : buffer_bindings) {
    glCreateBuffers(1, &name);
    glNamedBufferData(name, 4, nullptr, GL_STATIC_DRAW);
    glBindBuffer(target, name);
  }
  for (GLuint unit = 0; unit < units; ++unit) {
    for (const GLenum target :
         {GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_2D}) {
      glCreateTextures(target, 1, &name);
      glBindTextureUnit(unit, name);
    }
    glTextureStorage2D(name, 2, GL_R32UI, 2, 2);
    glBindImageTexture(unit % 2, name, 1, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI);
    glCreateSamplers(1, &name);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindSampler(unit, name);
  }
  glActiveTexture(GL_TEXTURE7);
}

void set_plain_reading() {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  for (const auto& [name, value] : odd_pixel_store) {
    glPixelStorei(name, name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT ? 4 : 0);
  }
  glDisable(GL_FRAMEBUFFER_SRGB);
}

GlState current_state() {
  GlState state;
  const auto note = [&](GLenum name, GLuint index = 0) {
    glGetDoublev(name, state[{name, index}].data());
  };
  std::ranges::for_each(odd_switches, note);
  for (const auto& [name, value] : odd_pixel_store) {
    note(name);
  }
  for (const auto& [target, binding] : buffer_bindings) {
    note(binding);
  }
  for (const GLenum name : {GL_MULTISAMPLE,
                            GL_DITHER,
                            GL_DEPTH_TEST,
                            GL_DEPTH_FUNC,
                            GL_DEPTH_WRITEMASK,
                            GL_FRONT_FACE,
                            GL_POLYGON_MODE,
                            GL_CLIP_ORIGIN,
                            GL_CLIP_DEPTH_MODE,
                            GL_CURRENT_PROGRAM,
                            GL_ACTIVE_TEXTURE,
                            GL_VERTEX_ARRAY_BINDING,
                            GL_DRAW_FRAMEBUFFER_BINDING,
                            GL_READ_FRAMEBUFFER_BINDING,
                            GL_RENDERBUFFER_BINDING,
                            GL_BLEND_SRC_RGB,
                            GL_STENCIL_FUNC,
                            GL_PROVOKING_VERTEX,
                            GL_SCISSOR_BOX,
                            GL_COLOR_CLEAR_VALUE,
                            GL_DEPTH_CLEAR_VALUE}) {
    note(name);
  }
  for (GLuint index = 0; index < 4; ++index) {
    state[{GL_BLEND, index + 1}][0] = glIsEnabledi(GL_BLEND, index);
    for (const GLenum name :
         {GL_VIEWPORT, GL_DEPTH_RANGE, GL_COLOR_WRITEMASK, GL_UNIFORM_BUFFER_BINDING,
          GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE, GL_SHADER_STORAGE_BUFFER_BINDING,
          GL_SHADER_STORAGE_BUFFER_START, GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL,
          GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT}) {
      glGetDoublei_v(name, index, state[{name, index + 1}].data());
    }
  }
  for (GLuint unit = 0; unit < units; ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    for (const GLenum name :
         {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING,
          GL_TEXTURE_BINDING_3D, GL_TEXTURE_BINDING_2D_MULTISAMPLE}) {
      note(name, unit);
    }
  }
  glActiveTexture(static_cast<GLenum>(state[{GL_ACTIVE_TEXTURE, 0}][0]));
  return state;
}

}  // namespace spindrift::test
