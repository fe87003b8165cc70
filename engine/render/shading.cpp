#include "engine/render/shading.hpp"

#include <fmt/core.h>

#include <utility>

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
  const auto cover = [&](const Rectangle& part) {
    set_viewport(*gl_, part.corner, part.size);
    for (const bool sea : {false, true}) {
      const Program& lean = program(sea ? on_sea(features) : off_sea(features));
      bind_sea(lean);
      lean.use();
      gl_->DepthFunc(sea ? GL_LESS : GL_EQUAL);
      gl_->DrawArrays(GL_TRIANGLES, 0, 3);
    }
    gl_->MemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
  };
  features.models = false;
  cover({{0, 0}, canvas.size});
  features.models = true;
  for (const Rectangle& part : near_models) {
    cover(part);
  }
  gl_->DepthMask(GL_TRUE);
  gl_->ColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

}  // namespace spindrift::render
