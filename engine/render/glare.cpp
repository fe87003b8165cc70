#include "engine/render/glare.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/filter/pipeline.hpp"
#include "engine/render/frame.hpp"

namespace spindrift::render {
namespace {

/// A veil that falls with about the square of the angle, as in the eye, and six faint rays. It has
/// no sharp core, which a reduced picture could not hold.
SharedTable lens_kernel(int reach) {
  Table table{.width = 2 * reach + 1, .height = 2 * reach + 1, .values = {}};
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const double radius = std::hypot(x, y) / reach;
      const double off_ray = std::remainder(std::atan2(y, x) - 0.26, std::numbers::pi / 3);
      const double ray = std::exp(-std::pow(off_ray * radius / 0.012, 2));
      const double veil = std::pow(1 + std::pow(radius / 0.02, 2), -1.15);
      // It fades out, so that the kernel's square never shows.
      const double fade = std::pow(std::max(1 - radius * radius, 0.0), 2);
      table.values.push_back(static_cast<float>(veil * (1 + 0.8 * ray) * fade));
    }
  }
  return std::make_shared<const Table>(std::move(table));
}

FilterOptions in_place(GLuint texture, glm::ivec2 size) {
  const FilterEnd end{.format = {.alpha = Alpha::ignored}, .gl_texture = texture};
  return {.width = size.x, .height = size.y, .input = end, .output = end, .timed = false};
}

glm::ivec2 size_for(int rows) { return {rows * 16 / 9, rows}; }

FilterSettings bloom_for(int rows) {
  return {.operations = {Bloom{.strength = 1, .kernel = lens_kernel(rows / 2)}}};
}

}  // namespace

Glare::Glare(const Engine& engine, int rows)
    : gl_(engine.gl_api()),
      size_(size_for(rows)),
      reduce_(gl_, "", {"paint.glsl", "reduce.comp"}),
      texture_(make_texture(gl_, {GL_RGBA16F, size_})),
      filter_(engine, in_place(texture_.get(), size_), bloom_for(rows)) {}

void Glare::warm_up(const Device& device, int rows, bool mapped) {
  using filter::PixelCode;
  const filter::Canvas canvas{device, size_for(rows).x, rows, 3, 3, 0};
  const PixelCode code = PixelCode::of(PixelCode::float16, 4, false, PixelCode::ignored, mapped);
  const filter::Pipeline pipeline(canvas, {code, code}, bloom_for(rows));
}

glm::vec2 Glare::spread(glm::ivec2 picture_size) {
  const glm::vec2 ratio = glm::vec2(picture_size) / glm::vec2(size_);
  const float reduction = std::max(ratio.x, ratio.y);
  const glm::vec2 used = ratio / reduction;
  // Each linear read takes in two pixels along each axis.
  reduce_.set("fitted", glm::vec4(used, std::ceil(reduction / 2), 0));
  reduce_.paint(texture_.get(), size_);
  filter_.run();
  gl_->BindTextureUnit(unit::glare, texture_.get());
  return used;
}

}  // namespace spindrift::render
