#pragma once

#include <glad/gl.h>
#include <glm/glm.hpp>

#include <array>
#include <vector>

#include "spindrift/renderer.hpp"

namespace spindrift::test {

/// Metres and degrees.
struct Pose {
  glm::dvec3 position{0, 5, 0};
  double yaw = 0;  ///< 0 looks along +x, 90 along +z.
  double pitch = -10;
  double field_of_view = 50;
};

/// With reversed depth and no far plane: the sky is at 0, and all else at 1 / its distance ahead
/// times `near_plane`.
Camera camera_at(const Pose& pose, glm::ivec2 size);
inline constexpr double near_plane = 0.1;

/// What was drawn, with the bottom row first.
struct Shot {
  glm::ivec2 size;
  Camera camera;
  std::vector<glm::vec4> colours;
  std::vector<float> depths;

  [[nodiscard]] int count() const { return size.x * size.y; }
  [[nodiscard]] int index(int x, int y) const { return y * size.x + x; }
  /// From the eye through a pixel's centre, to one metre ahead.
  [[nodiscard]] glm::dvec3 ray(int pixel) const;
  /// In the world. The camera is one of camera_at().
  [[nodiscard]] glm::dvec3 point(int pixel) const;
  [[nodiscard]] int pixel_of(glm::dvec3 point) const;
  [[nodiscard]] double grey(int pixel) const;
  /// The mean colour of a square around a pixel.
  [[nodiscard]] glm::dvec3 around(int pixel, int reach) const;
};

/// The mean of the absolute differences in grey.
double difference(const Shot& one, const Shot& other);

/// A host's framebuffer.
class Studio {
 public:
  explicit Studio(glm::ivec2 size, GLenum format = GL_RGBA32F, int samples = 0);
  Studio(const Studio&) = delete;
  Studio& operator=(const Studio&) = delete;
  ~Studio();

  [[nodiscard]] RenderTarget target(Encoding encoding = Encoding::srgb) const;
  void clear(glm::vec4 colour, float depth) const;
  [[nodiscard]] Shot read(const Camera& camera) const;
  Shot shoot(Renderer& renderer, const Ocean& ocean, const Pose& pose, const Scenery& scenery = {},
             Encoding encoding = Encoding::srgb) const;

 private:
  glm::ivec2 size_;
  GLenum format_;
  int samples_;
  std::array<GLuint, 2> renderbuffers_{};
  GLuint framebuffer_ = 0;
};

std::vector<MeshVertex> box(glm::vec3 half_sides, std::array<float, 3> colour);

}  // namespace spindrift::test
