#include "engine/render/shading.hpp"

#include <fmt/core.h>

#include <glm/common.hpp>
#include <utility>
#include <vector>

namespace spindrift::render {

namespace {

Features on_sea(Features features) {
  features.sky = false;
  return features;
}

Features off_sea(const Features& all) {
  return {.sea = false,
          .models = all.models,
          .diving = all.diving,
          .wake = false,
          .bed = all.bed && all.diving,
          .streaks = false};
}

/// The rest of a picture.
std::vector<Rectangle> outside(std::span<const Rectangle> holes, glm::ivec2 size) {
  std::vector<Rectangle> parts{{{0, 0}, size}};
  for (const Rectangle& hole : holes) {
    for (const Rectangle& part : std::exchange(parts, {})) {
      const glm::ivec2 low = part.corner;
      const glm::ivec2 high = low + part.size;
      const glm::ivec2 from = glm::clamp(hole.corner, low, high);
      const glm::ivec2 to = glm::clamp(hole.corner + hole.size, low, high);
      if (from.x == to.x || from.y == to.y) {
        parts.push_back(part);
        continue;
      }
      parts.insert(parts.end(), {{low, {part.size.x, from.y - low.y}},
                                 {{low.x, to.y}, {part.size.x, high.y - to.y}},
                                 {{low.x, from.y}, {from.x - low.x, to.y - from.y}},
                                 {{to.x, from.y}, {high.x - to.x, to.y - from.y}}});
    }
  }
  return parts;
}

}  // namespace

Canvas::Canvas(const Gl& gl, glm::ivec2 pixels, int samples)
    : size(pixels),
      sea(gl, size, samples, {GL_RGBA16F}),
      picture(make_texture(gl, {GL_RGBA16F, size})),
      depths(make_texture(gl, {GL_R32F, size})) {}

Shading::Shading(const Gl& gl, std::string defines, const Grade& grade)
    : gl_(gl), defines_(std::move(defines)), in_parts_(gl->info().software && grade.samples == 1) {
  if (!in_parts_) {
    program({});
  }
}

const Program& Shading::program(const Features& features) {
  if (const auto found = programs_.find(features); found != programs_.end()) {
    return found->second;
  }
  const auto [cascades, sky, sea, models, diving, wake, bed, streaks] = features;
  std::string defines = fmt::format(
      "{}#define SKY {:d}\n#define SEA {:d}\n#define MODELS {:d}\n#define DIVING {:d}\n"
      "#define SPINDRIFT_WAKE {:d}\n#define BED {:d}\n#define STREAKS {:d}\n",
      defines_, sky, sea, models, diving, wake, bed, streaks);
  if (cascades > 0) {
    defines += fmt::format("#define SPINDRIFT_CASCADES {}\n", cascades);
  }
  const Program::Files files{"paint.glsl",  "sea.glsl",   "air.glsl",   "light.glsl",
                             "clouds.glsl", "media.glsl", "solid.glsl", "facet.glsl",
                             "foam.glsl",   "water.glsl", "shade.comp"};
  return programs_
      .emplace(features,
               in_parts_ ? Program(gl_, defines + "#define BY_FRAGMENTS\n", {"cover.vert"}, files)
                         : Program(gl_, defines, files))
      .first->second;
}

void Shading::light(const Canvas& canvas, Features features, std::span<const Rectangle> near_models,
                    const BindSea& bind_sea) {
  gl_->BindTextureUnit(unit::sea_depths, canvas.sea.depth());
  gl_->BindTextureUnit(unit::sea_facets, canvas.sea.colour());
  gl_->BindImageTexture(1, canvas.depths.get(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
  if (!in_parts_) {
    const Program& whole = program({});
    bind_sea(whole);
    whole.paint(canvas.picture.get(), canvas.size);
    return;
  }

  // The sea's depth sorts the pixels, and the shaders store their results as images.
  canvas.sea.bind();
  gl_->DepthMask(GL_FALSE);
  gl_->ColorMaski(0, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  gl_->BindImageTexture(0, canvas.picture.get(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA16F);
  const auto cover = [&](std::span<const Rectangle> parts, const Features& shown) {
    if (parts.empty()) {
      return;
    }
    const Program& lean = program(shown);
    bind_sea(lean);
    lean.use();
    gl_->DepthFunc(shown.sea ? GL_LESS : GL_EQUAL);
    for (const Rectangle& part : parts) {
      set_viewport(*gl_, part.corner, part.size);
      gl_->DrawArrays(GL_TRIANGLES, 0, 3);
    }
  };
  features.models = true;
  cover(near_models, on_sea(features));
  cover(near_models, off_sea(features));
  features.models = false;
  const std::vector<Rectangle> open = outside(near_models, canvas.size);
  cover(open, on_sea(features));
  cover(open, off_sea(features));
  gl_->MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
  gl_->DepthMask(GL_TRUE);
  gl_->ColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

}  // namespace spindrift::render
