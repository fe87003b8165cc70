#pragma once

#include <glm/vec2.hpp>

#include <initializer_list>
#include <memory>
#include <vector>

#include "engine/gl/api.hpp"

namespace spindrift::render {

using Gl = std::shared_ptr<const gl::Api>;

/// Owns the name of an OpenGL object.
class Resource {
 public:
  using Deleter = void (*)(const gl::Api&, GLuint);

  Resource() = default;
  Resource(Gl gl, GLuint name, Deleter deleter);
  Resource(Resource&&) noexcept = default;
  Resource& operator=(Resource&& other) noexcept;
  ~Resource();

  [[nodiscard]] GLuint get() const { return name_; }

 private:
  Gl gl_;
  GLuint name_ = 0;
  Deleter deleter_ = nullptr;
};

struct TextureShape {
  GLenum format;
  glm::ivec2 size;
  GLenum target = GL_TEXTURE_2D;
  int depth = 1;  ///< Layers, slices or samples, as the target has them.
  bool mipmaps = false;
  bool anisotropic = false;
  GLint wrap = GL_CLAMP_TO_EDGE;

  /// For drawing with this many samples a pixel, and for reading back by texelFetch.
  static TextureShape sampled(GLenum format, glm::ivec2 size, int samples);
};

/// Linearly filtered. Throws an Error of kind out_of_memory if OpenGL has no room.
Resource make_texture(const Gl& gl, const TextureShape& shape);
/// `data` may be null.
Resource make_buffer(const Gl& gl, std::size_t bytes, const void* data);
Resource make_vertex_array(const Gl& gl);
Resource make_sampler(const Gl& gl);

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

/// Software OpenGL offers it, and is many times slower with it.
bool filters_anisotropically(const gl::Api& gl);

void set_viewport(const gl::Api& gl, glm::ivec2 corner, glm::ivec2 size);

}  // namespace spindrift::render
