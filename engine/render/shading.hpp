#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>

#include "engine/render/frame.hpp"
#include "engine/render/layer.hpp"
#include "engine/render/program.hpp"

namespace spindrift::render {

/// What is as large as the picture.
struct Canvas {
  Canvas(const Gl& gl, glm::ivec2 pixels, int samples);

  glm::ivec2 size;
  Layer sea;
  Resource picture;
  Resource depths;
};

/// What a frame may show. Each is a macro of the shaders, in capitals.
struct Features {
  int cascades = 0;  ///< 0: as the sea's uniforms say.
  bool sky = true;
  bool sea = true;
  bool models = true;
  bool diving = true;
  bool wake = true;
  bool bed = true;
  bool streaks = true;

  auto operator<=>(const Features&) const = default;
};

/// Lights the layers into the canvas's picture.
///
/// One compute shader serves all frames. But software OpenGL runs both sides of every branch, so at
/// low quality each part of its picture gets a shader with no more in it than that part can show.
class Shading {
 public:
  using BindSea = std::function<void(const Program&)>;

  Shading(const Gl& gl, std::string defines, const Grade& grade);

  /// `near_models` holds all pixels that a model or its reflection may touch, and so takes the
  /// place of `features.models`.
  void light(const Canvas& canvas, Features features, std::span<const Rectangle> near_models,
             const BindSea& bind_sea);

 private:
  const Program& program(const Features& features);

  Gl gl_;
  std::string defines_;
  bool in_parts_;
  std::map<Features, Program> programs_;
};

}  // namespace spindrift::render
