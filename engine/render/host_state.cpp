#include "engine/render/host_state.hpp"

namespace spindrift::render {
namespace {

/// The first two are on while we draw, and the rest are off.
constexpr auto switches =
    std::to_array<GLenum>({GL_DEPTH_TEST,          GL_MULTISAMPLE,
                           GL_CULL_FACE,           GL_STENCIL_TEST,
                           GL_RASTERIZER_DISCARD,  GL_POLYGON_OFFSET_FILL,
                           GL_POLYGON_SMOOTH,      GL_DEPTH_CLAMP,
                           GL_FRAMEBUFFER_SRGB,    GL_DITHER,
                           GL_COLOR_LOGIC_OP,      GL_SAMPLE_ALPHA_TO_COVERAGE,
                           GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE,
                           GL_SAMPLE_MASK,         GL_SAMPLE_SHADING,
                           GL_PRIMITIVE_RESTART,   GL_CLIP_DISTANCE0,
                           GL_CLIP_DISTANCE1,      GL_CLIP_DISTANCE2,
                           GL_CLIP_DISTANCE3,      GL_CLIP_DISTANCE4,
                           GL_CLIP_DISTANCE5,      GL_CLIP_DISTANCE6,
                           GL_CLIP_DISTANCE7});

struct TextureTarget {
  GLenum target;
  GLenum binding;
};
constexpr std::array<TextureTarget, 4> texture_targets{
    {{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
     {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
     {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
     {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D}}};

constexpr std::array<GLenum, 6> image_queries{GL_IMAGE_BINDING_NAME,    GL_IMAGE_BINDING_LEVEL,
                                              GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER,
                                              GL_IMAGE_BINDING_ACCESS,  GL_IMAGE_BINDING_FORMAT};

struct BufferPoint {
  GLenum target;
  GLuint index;
  GLenum binding;
  GLenum start;
  GLenum size;
};
constexpr BufferPoint uniform_point(GLuint index) {
  return {GL_UNIFORM_BUFFER, index, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
          GL_UNIFORM_BUFFER_SIZE};
}
constexpr std::array<BufferPoint, 3> buffer_points{
    {uniform_point(0),
     uniform_point(1),
     {GL_SHADER_STORAGE_BUFFER, 0, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
      GL_SHADER_STORAGE_BUFFER_SIZE}}};

}  // namespace

HostState::HostState(const gl::Api& gl) : gl_(gl) {
  gl_.require_context();
  save_raster();
  save_bindings();

  Raster plain{.switches = {true, true}};
  plain.colour_masks.fill({GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE});
  apply(plain);
  gl_.BindSamplers(0, texture_units, nullptr);
}

HostState::~HostState() {
  apply(raster_);
  restore_bindings();
}

void HostState::save_raster() {
  gl_.GetFloati_v(GL_VIEWPORT, 0, raster_.viewport.data());
  gl_.GetDoublei_v(GL_DEPTH_RANGE, 0, raster_.depth_range.data());
  gl_.GetIntegerv(GL_POLYGON_MODE, raster_.polygon_mode.data());
  gl_.GetIntegerv(GL_DEPTH_FUNC, &raster_.depth_function);
  gl_.GetIntegerv(GL_DEPTH_WRITEMASK, &raster_.depth_mask);
  gl_.GetIntegerv(GL_FRONT_FACE, &raster_.front_face);
  gl_.GetIntegerv(GL_PROVOKING_VERTEX, &raster_.provoking_vertex);
  gl_.GetIntegerv(GL_CLIP_ORIGIN, &raster_.clip_origin);
  gl_.GetIntegerv(GL_CLIP_DEPTH_MODE, &raster_.clip_depth);
  raster_.scissor = gl_.IsEnabledi(GL_SCISSOR_TEST, 0) == GL_TRUE;
  for (std::size_t n = 0; n < switches.size(); ++n) {
    raster_.switches.at(n) = gl_.IsEnabled(switches[n]) == GL_TRUE;
  }
  for (GLuint buffer = 0; buffer < draw_buffers; ++buffer) {
    raster_.blend[buffer] = gl_.IsEnabledi(GL_BLEND, buffer) == GL_TRUE;
    gl_.GetBooleani_v(GL_COLOR_WRITEMASK, buffer, raster_.colour_masks[buffer].data());
  }
}

void HostState::apply(const Raster& raster) const {
  gl_.ViewportIndexedfv(0, raster.viewport.data());
  gl_.DepthRangeArrayv(0, 1, raster.depth_range.data());
  gl_.PolygonMode(GL_FRONT_AND_BACK, raster.polygon_mode[0]);
  gl_.DepthFunc(raster.depth_function);
  gl_.DepthMask(raster.depth_mask);
  gl_.FrontFace(raster.front_face);
  gl_.ProvokingVertex(raster.provoking_vertex);
  gl_.ClipControl(raster.clip_origin, raster.clip_depth);
  (raster.scissor ? gl_.Enablei : gl_.Disablei)(GL_SCISSOR_TEST, 0);
  for (std::size_t n = 0; n < switches.size(); ++n) {
    (raster.switches.at(n) ? gl_.Enable : gl_.Disable)(switches[n]);
  }
  for (GLuint buffer = 0; buffer < draw_buffers; ++buffer) {
    (raster.blend[buffer] ? gl_.Enablei : gl_.Disablei)(GL_BLEND, buffer);
    const auto [red, green, blue, alpha] = raster.colour_masks[buffer];
    gl_.ColorMaski(buffer, red, green, blue, alpha);
  }
}

void HostState::save_bindings() {
  gl_.GetIntegerv(GL_CURRENT_PROGRAM, &program_);
  gl_.GetIntegerv(GL_VERTEX_ARRAY_BINDING, &vertex_array_);
  gl_.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer_);
  gl_.GetIntegerv(GL_ACTIVE_TEXTURE, &active_texture_);
  for (GLuint unit = 0; unit < units_.size(); ++unit) {
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    gl_.GetIntegerv(GL_SAMPLER_BINDING, &units_[unit].sampler);
    for (std::size_t n = 0; n < texture_targets.size(); ++n) {
      gl_.GetIntegerv(texture_targets[n].binding, &units_[unit].textures[n]);
    }
  }
  for (GLuint image = 0; image < images_.size(); ++image) {
    for (std::size_t n = 0; n < image_queries.size(); ++n) {
      gl_.GetIntegeri_v(image_queries[n], image, &images_[image][n]);
    }
  }
  for (std::size_t n = 0; n < buffer_points.size(); ++n) {
    const BufferPoint& point = buffer_points[n];
    gl_.GetIntegerv(point.binding, &buffers_[n]);
    gl_.GetIntegeri_v(point.binding, point.index, &ranges_[n].name);
    gl_.GetInteger64i_v(point.start, point.index, &ranges_[n].start);
    gl_.GetInteger64i_v(point.size, point.index, &ranges_[n].size);
  }
}

void HostState::restore_bindings() const {
  // A program that the host had deleted lived only as long as it was in use.
  gl_.UseProgram(gl_.IsProgram(program_) == GL_TRUE ? program_ : 0);
  gl_.BindVertexArray(vertex_array_);
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  for (GLuint unit = 0; unit < units_.size(); ++unit) {
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    gl_.BindSampler(unit, units_[unit].sampler);
    for (std::size_t n = 0; n < texture_targets.size(); ++n) {
      gl_.BindTexture(texture_targets[n].target, units_[unit].textures[n]);
    }
  }
  gl_.ActiveTexture(active_texture_);
  for (GLuint image = 0; image < images_.size(); ++image) {
    const auto [name, level, layered, layer, access, format] = images_[image];
    gl_.BindImageTexture(image, name, level, layered, layer, access, format);
  }
  for (std::size_t n = 0; n < buffer_points.size(); ++n) {
    const BufferPoint& point = buffer_points[n];
    const BufferRange& range = ranges_[n];
    // A whole buffer is reported as having no size.
    if (range.name == 0 || range.size == 0) {
      gl_.BindBufferBase(point.target, point.index, range.name);
    } else {
      gl_.BindBufferRange(point.target, point.index, range.name, range.start, range.size);
    }
    gl_.BindBuffer(point.target, buffers_[n]);
  }
}

}  // namespace spindrift::render
