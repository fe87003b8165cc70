#include "demos/bodies/shapes.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

namespace spindrift::demo {
namespace {

glm::vec3 round_about(float turns, glm::vec3 first, glm::vec3 second) {
  const float angle = 2 * std::numbers::pi_v<float> * turns;
  return std::cos(angle) * first + std::sin(angle) * second;
}

MeshVertex vertex_of(const Shapes::Surface& surface, glm::vec2 at, const Paint& paint) {
  // From just inside the edges, where a surface may close to a point.
  constexpr float reach = 0.002F;
  const glm::vec2 inside = glm::clamp(at, 2 * reach, 1 - (2 * reach));
  const glm::vec3 across =
      glm::cross(surface(inside.x + reach, inside.y) - surface(inside.x - reach, inside.y),
                 surface(inside.x, inside.y + reach) - surface(inside.x, inside.y - reach));
  const glm::vec3 normal = glm::length(across) > 0 ? glm::normalize(across) : glm::vec3(0, 1, 0);
  const glm::vec3 place = surface(at.x, at.y);
  return {{place.x, place.y, place.z},
          {normal.x, normal.y, normal.z},
          {paint.colour.r, paint.colour.g, paint.colour.b},
          paint.roughness,
          paint.glow};
}

}  // namespace

void Shapes::sheet(const Surface& surface, int columns, int rows, const Paint& paint) {
  std::vector<MeshVertex> grid;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      grid.push_back(vertex_of(surface, glm::vec2(column, row) / glm::vec2(columns, rows), paint));
    }
  }
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      for (const int corner : {0, 1, columns + 2, 0, columns + 2, columns + 1}) {
        triangles_.push_back(grid[(row * (columns + 1)) + column + corner]);
      }
    }
  }
}

void Shapes::lathe(glm::vec3 foot, std::initializer_list<glm::vec2> outline, const Paint& paint) {
  for (const glm::vec2* from = outline.begin(); from + 1 != outline.end(); ++from) {
    const auto band = [&](float turns, float along) {
      const glm::vec2 point = glm::mix(from[0], from[1], along);
      return foot + round_about(turns, {0, 0, point.x}, {point.x, 0, 0}) + glm::vec3(0, point.y, 0);
    };
    sheet(band, std::max(from[0].x, from[1].x) > 0.3F ? 28 : 10, 1, paint);
  }
}

void Shapes::tube(const Curve& curve, float radius, int pieces, const Paint& paint) {
  const auto tangent = [&](float along) {
    return glm::normalize(curve(std::min(along + 0.01F, 1.0F)) -
                          curve(std::max(along - 0.01F, 0.0F)));
  };
  // The curve must nowhere run along this.
  const glm::vec3 bend = glm::cross(tangent(0.25F), tangent(0.5F));
  const glm::vec3 aside = glm::length(bend) > 0.01F ? bend : glm::vec3(0.31F, 0.53F, 0.79F);
  const auto skin = [&](float turns, float along) {
    const glm::vec3 first = glm::normalize(glm::cross(tangent(along), aside));
    return curve(along) + radius * round_about(turns, first, glm::cross(tangent(along), first));
  };
  sheet(skin, radius > 0.04F ? 8 : 5, pieces, paint);
}

void Shapes::rod(glm::vec3 from, glm::vec3 to, float radius, const Paint& paint) {
  tube([&](float along) { return glm::mix(from, to, along); }, radius, 1, paint);
}

void Shapes::hoop(glm::vec3 centre, glm::vec3 first, glm::vec3 second, float thickness,
                  const Paint& paint) {
  tube([&](float turns) { return centre + round_about(turns, first, second); }, thickness / 2, 20,
       paint);
}

void Shapes::plate(glm::vec3 corner, glm::vec3 first, glm::vec3 second, const Paint& paint) {
  sheet([&](float u, float v) { return corner + u * first + v * second; }, 1, 1, paint);
}

void Shapes::box(glm::vec3 low, glm::vec3 high, const Paint& paint) {
  const glm::vec3 size = high - low;
  const glm::vec3 sides[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
  for (int axis = 0; axis < 3; ++axis) {
    const glm::vec3 next = sides[(axis + 1) % 3];
    plate(low, next, sides[axis], paint);
    plate(high, -sides[axis], -next, paint);
  }
}

}  // namespace spindrift::demo
