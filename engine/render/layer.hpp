#pragma once

#include <initializer_list>
#include <vector>

#include "engine/render/resource.hpp"

namespace spindrift::render {

struct Rectangle {
  glm::ivec2 corner;
  glm::ivec2 size;
};

/// Colour textures over a depth texture, in which 0 is far.
class Layer {
 public:
  Layer(const Gl& gl, glm::ivec2 size, int samples, std::initializer_list<GLenum> formats);

  void bind() const;
  /// Binds it, with its depth cleared.
  void begin() const;
  /// The same, with one layer of another texture as its depth from now on.
  void begin(GLuint depths, int layer) const;
  void clear_colour() const;
  /// Within a pixel, from 0 to 1. It binds the layer.
  [[nodiscard]] glm::vec2 sample_place(int sample) const;
  [[nodiscard]] GLuint colour(int index = 0) const { return colours_.at(index).get(); }
  [[nodiscard]] GLuint depth() const { return depth_.get(); }

 private:
  Gl gl_;
  glm::ivec2 size_;
  int samples_;
  std::vector<Resource> colours_;
  Resource depth_;
  Resource framebuffer_;
};

void set_viewport(const gl::Api& gl, glm::ivec2 corner, glm::ivec2 size);

}  // namespace spindrift::render
