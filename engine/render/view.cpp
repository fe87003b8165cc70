#include "engine/render/view.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

#include "spindrift/error.hpp"

namespace spindrift::render {

View::View(const Camera& camera) : eye(glm::make_vec3(camera.position.data())) {
  require_in_range("The camera's x", eye.x, limits::camera_place, "m");
  require_in_range("The camera's y", eye.y, limits::camera_height, "m");
  require_in_range("The camera's z", eye.z, limits::camera_place, "m");

  const glm::dmat4 turn(glm::dmat3(glm::make_mat4(camera.view.data())));
  glm::dmat4 rows = glm::transpose(glm::dmat4(glm::make_mat4(camera.projection.data())) * turn);
  rows /= glm::length(glm::dvec3(rows[3]));
  const glm::dmat3 to_picture = glm::transpose(glm::dmat3(rows[0], rows[1], rows[3]));
  const double volume = glm::determinant(to_picture);
  if (!std::isnormal(volume) || !std::isfinite(glm::length(rows[2])) || rows[2].w == 0 ||
      rows[3].w != 0) {
    throw Error(ErrorKind::invalid_input, "The camera's view and projection are no perspective.",
                "Give finite matrices by columns, such as glm::lookAt and glm::perspective make.");
  }
  to_clip = glm::transpose(glm::dmat4(rows[0], rows[1], {0, 0, 0, near}, rows[3]));
  to_ray = glm::inverse(to_picture);
  mirrored = volume > 0;
  host_depth = {glm::dvec3(rows[2]) * to_ray, rows[2].w / near};
  if (camera.clip_depth == ClipDepth::minus_one_to_one) {
    host_depth = (host_depth + glm::dvec4(0, 0, 1, 0)) / 2.0;
  }
  for (int side = 0; side < 4; ++side) {
    sides[side] = glm::normalize(glm::dvec3(rows[3] + (side < 2 ? 1.0 : -1.0) * rows[side % 2]));
  }
}

bool View::sees(glm::dvec3 centre, glm::dvec3 half_sides) const {
  return std::ranges::all_of(sides, [&](glm::dvec3 side) {
    return glm::dot(side, centre) + glm::dot(glm::abs(side), half_sides) >= 0;
  });
}

bool View::sees(glm::dvec3 centre, double radius) const {
  return std::ranges::all_of(sides,
                             [&](glm::dvec3 side) { return glm::dot(side, centre) >= -radius; });
}

}  // namespace spindrift::render
