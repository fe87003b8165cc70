#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <functional>
#include <initializer_list>
#include <utility>
#include <vector>

#include "spindrift/mesh.hpp"

namespace spindrift::demo {

/// As MeshVertex has them.
struct Paint {
  glm::vec3 colour;
  float roughness = 0.4F;
  float glow = 0;
};

namespace paints {
inline constexpr Paint white{{0.80F, 0.80F, 0.77F}};
inline constexpr Paint steel{{0.50F, 0.52F, 0.54F}, 0.3F};
inline constexpr Paint rubber{{0.02F, 0.02F, 0.022F}, 0.8F};
inline constexpr Paint glass{{0.008F, 0.016F, 0.026F}, 0.05F};
inline constexpr Paint red{{0.62F, 0.025F, 0.02F}};
inline constexpr Paint green{{0.01F, 0.30F, 0.08F}};
inline constexpr Paint yellow{{0.85F, 0.55F, 0.02F}};
inline constexpr Paint orange{{0.85F, 0.17F, 0.015F}};
}  // namespace paints

/// Collects the triangles of a mesh.
class Shapes {
 public:
  using Curve = std::function<glm::vec3(float)>;
  using Surface = std::function<glm::vec3(float, float)>;

  /// A smooth surface, whose two parameters go from 0 to 1.
  void sheet(const Surface& surface, int columns, int rows, const Paint& paint);
  /// Turned about the upright line through `foot`. The outline is of radii and heights.
  void lathe(glm::vec3 foot, std::initializer_list<glm::vec2> outline, const Paint& paint);
  /// Round, along a curve whose parameter goes from 0 to 1.
  void tube(const Curve& curve, float radius, int pieces, const Paint& paint);
  void rod(glm::vec3 from, glm::vec3 to, float radius, const Paint& paint);
  /// A ring whose plane holds the two radii.
  void hoop(glm::vec3 centre, glm::vec3 first, glm::vec3 second, float thickness,
            const Paint& paint);
  /// Flat, with corners at `corner` and at the ends of its two sides.
  void plate(glm::vec3 corner, glm::vec3 first, glm::vec3 second, const Paint& paint);
  void box(glm::vec3 low, glm::vec3 high, const Paint& paint);

  [[nodiscard]] std::vector<MeshVertex> take() { return std::move(triangles_); }

 private:
  std::vector<MeshVertex> triangles_;
};

}  // namespace spindrift::demo
