#include "engine/render/sky.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace spindrift::render {
namespace {

constexpr glm::ivec2 air_table_size(128, 96);
constexpr std::size_t light_bytes = 6 * sizeof(glm::vec4);

bool same_sky(const Look& one, Look other) {
  other.water_colour = one.water_colour;
  other.clarity = one.clarity;
  other.bloom = one.bloom;
  return one == other;
}

}  // namespace

Sky::Sky(const Gl& gl, std::string_view defines, const Grade& grade)
    : gl_(gl),
      grade_(grade),
      air_(gl, defines, {"paint.glsl", "air.glsl", "air.comp"}),
      light_(gl, defines, {"sea.glsl", "air.glsl", "light.glsl", "light.comp"}),
      clouds_(gl, defines, {"paint.glsl", "air.glsl", "light.glsl", "clouds.glsl", "dome.comp"}),
      air_table_(make_texture(gl, {GL_RGBA16F, air_table_size})),
      lighting_(make_buffer(gl, light_bytes, nullptr)),
      dome_(make_texture(gl,
                         {.format = GL_RGBA16F, .size = glm::ivec2(grade.dome), .mipmaps = true})),
      backdrop_(make_texture(gl, {GL_RGBA16F, glm::ivec2(std::max(grade.backdrop, 1))})) {}

void Sky::update(const Look& look, const View& view) {
  const bool changed = !shown_ || !same_sky(*shown_, look);
  shown_ = look;
  if (changed) {
    air_.paint(air_table_.get(), air_table_size);
    painted_.reset();
  }
  gl_->BindTextureUnit(unit::air_table, air_table_.get());

  gl_->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, lighting_.get());
  light_.use();
  gl_->DispatchCompute(1, 1, 1);
  gl_->MemoryBarrier(GL_UNIFORM_BARRIER_BIT);
  gl_->BindBufferBase(GL_UNIFORM_BUFFER, 1, lighting_.get());

  if (changed || drifts()) {
    clouds_.set("thinning", glm::vec4(0.45F));
    clouds_.paint(dome_.get(), glm::ivec2(grade_.dome));
    gl_->GenerateTextureMipmap(dome_.get());
  }
  if (!drifts()) {
    paint_backdrop(view);
  }
  gl_->BindTextureUnit(unit::dome, dome_.get());
  gl_->BindTextureUnit(unit::backdrop, backdrop_.get());
}

void Sky::paint_backdrop(const View& view) {
  clouds_.set("thinning", glm::vec4(0));
  const int side = grade_.backdrop / tiles;
  for (int tile = 0; tile < tiles * tiles; ++tile) {
    const glm::ivec2 index(tile % tiles, tile / tiles);
    glm::dvec2 place = (glm::dvec2(index) + 0.5) * (2.0 / tiles) - 1.0;
    // With a margin for the texels that filtering reads.
    constexpr double half_diagonal = 1.5 / tiles;
    if (painted_[tile] || glm::length(place) > 1 + half_diagonal) {
      continue;
    }
    const double square = glm::dot(place, place);
    const glm::dvec3 direction = glm::dvec3(2 * place.x, 1 - square, 2 * place.y) / (1 + square);
    if (view.sees(direction, 2.3 * half_diagonal / (1 + square))) {
      clouds_.paint(backdrop_.get(), glm::ivec2(side), index * side);
      painted_[tile] = true;
    }
  }
}

}  // namespace spindrift::render
