#pragma once

#include <array>

#include "engine/gl/api.hpp"

namespace spindrift::render {

/// For its life, OpenGL is in the renderer's plain state whatever the host had set: filled
/// triangles, no blending or masks, and a depth test from 0 (far) to 1 (near). It then puts back
/// that state and every binding that the renderer changes.
class HostState {
 public:
  static constexpr int texture_units = 20;
  static constexpr int draw_buffers = 8;

  explicit HostState(const gl::Api& gl);
  HostState(const HostState&) = delete;
  HostState& operator=(const HostState&) = delete;
  ~HostState();

 private:
  struct Raster {
    std::array<GLfloat, 4> viewport{};
    std::array<GLdouble, 2> depth_range{0, 1};
    std::array<GLint, 2> polygon_mode{GL_FILL, GL_FILL};
    GLint depth_function = GL_GREATER;
    GLint depth_mask = GL_TRUE;
    GLint front_face = GL_CCW;
    GLint provoking_vertex = GL_LAST_VERTEX_CONVENTION;
    GLint clip_origin = GL_LOWER_LEFT;
    GLint clip_depth = GL_ZERO_TO_ONE;
    bool scissor = false;
    std::array<bool, 32> switches{};
    std::array<bool, draw_buffers> blend{};
    std::array<std::array<GLboolean, 4>, draw_buffers> colour_masks{};
  };
  struct BufferRange {
    GLint name = 0;
    GLint64 start = 0;
    GLint64 size = 0;
  };
  struct Unit {
    std::array<GLint, 4> textures{};
    GLint sampler = 0;
  };

  void save_raster();
  void apply(const Raster& raster) const;
  void save_bindings();
  void restore_bindings() const;

  const gl::Api& gl_;
  Raster raster_;
  GLint program_ = 0;
  GLint vertex_array_ = 0;
  GLint framebuffer_ = 0;
  GLint active_texture_ = 0;
  std::array<Unit, texture_units> units_{};
  std::array<std::array<GLint, 6>, 2> images_{};
  std::array<BufferRange, 3> ranges_{};
  std::array<GLint, 3> buffers_{};
};

}  // namespace spindrift::render
