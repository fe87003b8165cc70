#pragma once

#include <glm/vec3.hpp>

#include "engine/render/resource.hpp"
#include "spindrift/mesh.hpp"

namespace spindrift {

struct Mesh::Parts {
  render::Resource vertices;
  render::Resource array;
  GLsizei count;
  glm::dvec3 centre;  ///< Of the box that holds the mesh.
  glm::dvec3 half_sides;
};

}  // namespace spindrift
