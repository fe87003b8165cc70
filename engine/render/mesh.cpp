#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cstddef>

#include "engine/render/mesh_parts.hpp"
#include "spindrift/error.hpp"

namespace spindrift {
namespace {

void validate(std::span<const MeshVertex> triangles) {
  if (triangles.empty() || triangles.size() % 3 != 0 || triangles.size() > limits::mesh_vertices) {
    throw Error(
        ErrorKind::invalid_input, fmt::format("The mesh has {} vertices.", triangles.size()),
        fmt::format("Give three for each triangle, and 3 to {} in all.", limits::mesh_vertices));
  }
  for (const MeshVertex& vertex : triangles) {
    for (int axis = 0; axis < 3; ++axis) {
      require_in_range("A vertex's position", vertex.position[axis], limits::mesh_place, "m");
      require_in_range("A vertex's normal", vertex.normal[axis], limits::mesh_place);
      require_in_range("A vertex's colour", vertex.colour[axis], {0, 1});
    }
    require_in_range("A vertex's roughness", vertex.roughness, {0, 1});
    require_in_range("A vertex's glow", vertex.glow, limits::glow);
  }
}

}  // namespace

Mesh::Mesh(const Engine& engine, std::span<const MeshVertex> triangles) {
  validate(triangles);
  glm::dvec3 low(limits::mesh_place.high);
  glm::dvec3 high(limits::mesh_place.low);
  for (const MeshVertex& vertex : triangles) {
    const glm::dvec3 position(glm::make_vec3(vertex.position.data()));
    low = glm::min(low, position);
    high = glm::max(high, position);
  }

  const render::Gl& gl = engine.gl_api();
  gl->require_context();
  parts_ = std::make_unique<Parts>(
      Parts{render::make_buffer(gl, triangles.size_bytes(), triangles.data()),
            render::make_vertex_array(gl), static_cast<GLsizei>(triangles.size()),
            (low + high) / 2.0, (high - low) / 2.0});
  const GLuint array = parts_->array.get();
  gl->VertexArrayVertexBuffer(array, 0, parts_->vertices.get(), 0, sizeof(MeshVertex));
  // The colour and the roughness make one attribute.
  GLuint attribute = 0;
  GLuint offset = 0;
  for (const GLint floats : {3, 3, 4, 1}) {
    gl->VertexArrayAttribFormat(array, attribute, floats, GL_FLOAT, GL_FALSE, offset);
    gl->VertexArrayAttribBinding(array, attribute, 0);
    gl->EnableVertexArrayAttrib(array, attribute++);
    offset += floats * sizeof(float);
  }
}

Mesh::Mesh(Mesh&&) noexcept = default;
Mesh& Mesh::operator=(Mesh&&) noexcept = default;
Mesh::~Mesh() = default;

}  // namespace spindrift
