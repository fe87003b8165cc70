#include "engine/render/clipmap.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>

namespace spindrift::render {
namespace {

glm::dvec2 snap(glm::dvec2 point, double step) { return glm::floor(point / step) * step; }

}  // namespace

Clipmap::Clipmap(const Gl& gl, int cells) : gl_(gl), cells_(cells), array_(make_vertex_array(gl)) {
  std::vector<GLuint> indices;
  centre_ = add_level(indices, {0, 0}, 0);
  for (int shift = 0; shift < 4; ++shift) {
    rings_[shift] = add_level(indices, glm::ivec2(shift % 2, shift / 2) + (cells / 4), cells / 2);
  }
  indices_ = make_buffer(gl, indices.size() * sizeof(GLuint), indices.data());
  gl->VertexArrayElementBuffer(array_.get(), indices_.get());
}

Clipmap::Starts Clipmap::add_level(std::vector<GLuint>& indices, glm::ivec2 hole,
                                   int hole_cells) const {
  const int side = cells_ / blocks;
  const GLuint row = cells_ + 1;
  Starts starts{static_cast<GLsizei>(indices.size())};
  for (int block = 0; block < blocks * blocks; ++block) {
    for (int cell = 0; cell < side * side; ++cell) {
      const int x = block % blocks * side + cell % side;
      const int z = block / blocks * side + cell / side;
      if (std::min(x - hole.x, z - hole.y) < 0 || std::max(x - hole.x, z - hole.y) >= hole_cells) {
        const GLuint first = z * row + x;
        indices.insert(indices.end(),
                       {first, first + row, first + 1, first + 1, first + row, first + row + 1});
      }
    }
    starts[block + 1] = static_cast<GLsizei>(indices.size());
  }
  return starts;
}

void Clipmap::draw(const Program& program, const View& view, glm::dvec3 sway) const {
  const double half_cells = cells_ / 2.0;
  const double height = std::max(std::abs(view.eye.y), 4.0);
  const double finest = std::exp2(std::floor(std::log2(2 * height / half_cells)));
  // The edge is then less than a tenth of a pixel below the horizon.
  const double reach = 16'000 * height;
  const glm::dvec2 ground(view.eye.x, view.eye.z);
  // Measured from the anchor, all vertices are small multiples of a power of two. Floats hold
  // those exactly, so two levels agree to the bit on their common edge.
  const glm::dvec2 anchor = snap(ground, finest);
  program.set("eye_from_anchor", glm::vec4(ground - anchor, 0, 0));
  program.use();
  gl_->BindVertexArray(array_.get());

  glm::dvec2 inner_centre(0);
  for (int level = 0; std::ldexp(finest * half_cells, level - 1) < reach; ++level) {
    const double spacing = std::ldexp(finest, level);
    const glm::dvec2 centre = snap(ground, 2 * spacing);
    const glm::ivec2 shift(glm::greaterThan(inner_centre, centre));
    const glm::dvec2 corner = centre - half_cells * spacing;
    program.set("level", glm::vec4(corner - anchor, spacing, 0));
    draw_level(level == 0 ? centre_ : rings_[shift.x + 2 * shift.y], view, corner - ground, spacing,
               sway);
    inner_centre = centre;
  }
}

void Clipmap::draw_level(const Starts& starts, const View& view, glm::dvec2 corner, double spacing,
                         glm::dvec3 sway) const {
  const double side = spacing * cells_ / blocks;
  // A vertex also slides by up to one cell.
  const glm::dvec3 half_sides = sway + (side / 2 + spacing) * glm::dvec3(1, 0, 1);
  std::array<GLsizei, blocks * blocks> counts{};
  std::array<const void*, blocks * blocks> offsets{};
  GLsizei runs = 0;
  GLsizei end = -1;
  for (int block = 0; block < blocks * blocks; ++block) {
    const glm::dvec2 middle = corner + (glm::dvec2(block % blocks, block / blocks) + 0.5) * side;
    if (starts[block] == starts[block + 1] ||
        !view.sees({middle.x, -view.eye.y, middle.y}, half_sides)) {
      continue;
    }
    if (starts[block] != end) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
      offsets[runs++] = reinterpret_cast<const void*>(starts[block] * sizeof(GLuint));
    }
    end = starts[block + 1];
    counts[runs - 1] += end - starts[block];
  }
  gl_->MultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, offsets.data(), runs);
}

}  // namespace spindrift::render
