#include "demos/ocean/clipmap.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>

namespace spindrift::demo {
namespace {

/// The triangles of a square grid, but for the cells of a square hole.
std::vector<GLuint> grid(int cells, glm::ivec2 hole, int hole_cells) {
  std::vector<GLuint> indices;
  const GLuint row = cells + 1;
  for (int z = 0; z < cells; ++z) {
    for (int x = 0; x < cells; ++x) {
      if (x < hole.x || x >= hole.x + hole_cells || z < hole.y || z >= hole.y + hole_cells) {
        const GLuint first = (z * row) + x;
        indices.insert(indices.end(),
                       {first, first + row, first + 1, first + 1, first + row, first + row + 1});
      }
    }
  }
  return indices;
}

glm::dvec2 snap(glm::dvec2 point, double step) { return glm::floor(point / step) * step; }

}  // namespace

Clipmap::Clipmap(int cells) : cells_(cells), centre_(grid(cells, glm::ivec2(0), 0)) {
  for (const glm::ivec2 shift : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
    rings_.emplace_back(grid(cells, shift + (cells / 4), cells / 2));
  }
}

void Clipmap::draw(const Shader& shader, glm::dvec3 eye) const {
  const double half_cells = cells_ / 2.0;
  const double finest = std::exp2(std::floor(std::log2(std::max(eye.y, 4.0) / half_cells)));
  const double reach = std::max(40'000.0, 2'000 * eye.y);
  const glm::dvec2 ground(eye.x, eye.z);
  // Measured from the anchor, all vertices are small multiples of a power of two. Floats hold
  // those exactly, so two levels agree to the bit on their common edge.
  const glm::dvec2 anchor = snap(ground, finest);
  shader.set("cells", cells_);
  shader.set("eye_from_anchor", glm::vec2(ground - anchor));

  glm::dvec2 inner_centre(0);
  for (int level = 0; std::ldexp(finest * half_cells, level - 1) < reach; ++level) {
    const double spacing = std::ldexp(finest, level);
    const glm::dvec2 centre = snap(ground, 2 * spacing);
    const glm::ivec2 shift(glm::greaterThan(inner_centre, centre));
    const IndexedArray& mesh = level == 0 ? centre_ : rings_[shift.x + (2 * shift.y)];
    shader.set("spacing", static_cast<float>(spacing));
    shader.set("corner", glm::vec2(centre - anchor - (half_cells * spacing)));
    glBindVertexArray(mesh.array.name());
    glDrawElements(GL_TRIANGLES, mesh.count, GL_UNSIGNED_INT, nullptr);
    inner_centre = centre;
  }
}

}  // namespace spindrift::demo
