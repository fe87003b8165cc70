#include "spindrift/renderer.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <future>
#include <optional>

#include "engine/render/clipmap.hpp"
#include "engine/render/glare.hpp"
#include "engine/render/host_state.hpp"
#include "engine/render/models.hpp"
#include "engine/render/patterns.hpp"
#include "engine/render/shading.hpp"
#include "engine/render/sky.hpp"
#include "spindrift/error.hpp"
#include "spindrift/sea_sampler.hpp"

namespace spindrift {

using namespace render;

namespace {

std::string defines_for(const gl::Api& gl, RenderQuality quality) {
  const Grade grade = grade_of(quality);
  return fmt::format(
      "#define QUALITY {0}\n#define SPINDRIFT_DETAIL {0}\n#define SPINDRIFT_ISOTROPIC {1:d}\n"
      "#define SAMPLES {2}\n#define CELLS {3}\n",
      static_cast<int>(quality), quality == RenderQuality::low || !filters_anisotropically(gl),
      grade.samples, grade.cells);
}

void validate(const gl::Api& gl, const RenderTarget& target) {
  require_in_range("The target's width", target.width, {1, limits::picture_side}, "pixels");
  require_in_range("The target's height", target.height, {1, limits::picture_side}, "pixels");
  if ((target.framebuffer != 0 && gl.IsFramebuffer(target.framebuffer) == GL_FALSE) ||
      gl.CheckNamedFramebufferStatus(target.framebuffer, GL_DRAW_FRAMEBUFFER) !=
          GL_FRAMEBUFFER_COMPLETE) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("{} is not the name of a complete framebuffer.", target.framebuffer),
                "Attach colour and depth to it. A context with no window has no framebuffer 0.");
  }
}

/// Without them the far sea would be noise. The sampler refuses an ocean in buffers.
void require_mip_levels(const gl::Api& gl, const Ocean& ocean) {
  gl.require_shared_with(*ocean.engine().gl_api(), "ocean");
  if (ocean.output().storage != Storage::texture) {
    return;
  }
  GLint width = 0;
  gl.GetTextureLevelParameteriv(ocean.gl_name(Plane::slope), 1, GL_TEXTURE_WIDTH, &width);
  if (width == 0) {
    throw Error(ErrorKind::invalid_input, "The ocean has no mip levels, and cannot be drawn.",
                "Leave OceanOutput::mipmaps on.");
  }
}

}  // namespace

/// The sea and the meshes are rasterised into layers, a compute shader lights those, and one
/// triangle hands the result to the host.
class Renderer::Parts {
 public:
  Parts(const Engine& engine, RenderQuality level)
      : quality(level),
        gl_(engine.gl_api()),
        grade_(grade_of(quality)),
        defines_(defines_for(*gl_, quality)),
        glare_warming_(
            std::async(std::launch::async, Glare::warm_up, engine.device(), grade_.glare, true)),
        noise_(std::async(std::launch::async, Patterns::generate)),
        sampler_(engine),
        sky_(gl_, defines_, grade_),
        clipmap_(gl_, grade_.cells),
        shading_(gl_, defines_, grade_),
        surface_(gl_, defines_, {"sea.glsl", "surface.vert"}, {"surface.frag"}),
        present_(gl_, defines_, {"cover.vert"}, {"present.frag"}),
        frame_(make_buffer(gl_, sizeof(Frame), nullptr)),
        no_vertices_(make_vertex_array(gl_)),
        patterns_(gl_, noise_.get()),
        glare_(warm_glare(engine)) {}

  void draw(const Ocean& ocean, const Camera& camera, const RenderTarget& target,
            const Scenery& scenery) {
    const HostState host(*gl_);
    validate(*gl_, target);
    require_mip_levels(*gl_, ocean);
    validate(scenery.look);
    Models::validate(scenery.models);
    const View view(camera);
    const SeaSettings& settings = ocean.published_settings();
    const auto bind_sea = [&](const Program& program) {
      sampler_.bind(program.name(), ocean, {view.eye.x, view.eye.z, scenery.wake});
    };

    const Canvas& canvas = canvas_for(target);
    Frame frame = describe(ocean, scenery.look, view, canvas);
    Models* models = scenery.models.empty() ? nullptr : &this->models();
    if (models != nullptr) {
      models->place(scenery.models, view, frame);
    }
    gl_->NamedBufferSubData(frame_.get(), 0, sizeof frame, &frame);
    gl_->BindBufferBase(GL_UNIFORM_BUFFER, 0, frame_.get());
    gl_->BindTextureUnit(unit::lace, patterns_.lace.get());
    gl_->BindTextureUnit(unit::weather, patterns_.weather.get());
    gl_->BindTextureUnit(unit::billows, patterns_.billows.get());

    bind_sea(sky_.light_program());
    sky_.update(scenery.look, view);

    // A wake adds its own height.
    const double crest = frame.highest_crest() + (scenery.wake != nullptr ? 1.5 : 0.1);
    const double chop = 1.5 * settings.chop;
    bind_sea(surface_);
    canvas.sea.begin();
    gl_->FrontFace(view.mirrored ? GL_CW : GL_CCW);
    clipmap_.draw(surface_, view, crest * glm::dvec3(chop, 1, chop));
    if (models != nullptr) {
      bind_sea(models->reflection_program());
      models->draw(frame);
    }

    gl_->BindVertexArray(no_vertices_.get());
    shading_.light(canvas,
                   {.cascades = static_cast<int>(settings.tiles.size()),
                    .diving = view.eye.y < crest + 2 * View::near,
                    .wake = scenery.wake != nullptr,
                    .bed = frame.bed_depth > 0,
                    .streaks = frame.streakiness > 0},
                   models != nullptr ? models->touched() : std::span<const Rectangle>(), bind_sea);
    present(canvas, view, target, scenery.look.bloom);
  }

  const RenderQuality quality;

 private:
  /// What the warming threw, the glare throws again if it matters.
  Glare warm_glare(const Engine& engine) {
    glare_warming_.wait();
    return {engine, grade_.glare};
  }

  const Canvas& canvas_for(const RenderTarget& target) {
    const glm::dvec2 wanted(target.width, target.height);
    const double scale = std::min(std::sqrt(grade_.most_pixels / (wanted.x * wanted.y)), 1.0);
    const glm::ivec2 size(glm::max(glm::round(wanted * scale), 1.0));
    if (!canvas_ || canvas_->size != size) {
      canvas_.emplace(gl_, size, grade_.samples);
    }
    return *canvas_;
  }

  Frame describe(const Ocean& ocean, const Look& look, const View& view, const Canvas& canvas) {
    Frame frame;
    frame.set_view(view, canvas.size);
    frame.set_look(look);
    if (sky_.drifts()) {
      frame.move_clouds(view, ocean.seconds());
    }
    frame.set_sea(ocean.published_settings(), sampler_.spectrum(ocean), view);
    for (int n = 0; n < grade_.samples; ++n) {
      frame.sample_places.at(n) = glm::vec4(canvas.sea.sample_place(n), 0, 0);
    }
    return frame;
  }

  Models& models() { return models_ ? *models_ : models_.emplace(gl_, defines_, grade_); }

  void present(const Canvas& canvas, const View& view, const RenderTarget& target, double bloom) {
    gl_->BindTextureUnit(unit::picture, canvas.picture.get());
    gl_->BindTextureUnit(unit::depths, canvas.depths.get());
    const glm::vec2 glare = bloom > 0 ? glare_.spread(canvas.size) : glm::vec2(0);
    present_.set("finish", glm::vec4(glare, bloom, target.encoding == Encoding::srgb));
    present_.set("host_depth", glm::vec4(view.host_depth));
    present_.use();
    gl_->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer);
    set_viewport(*gl_, {target.x, target.y}, {target.width, target.height});
    for (GLuint buffer = 1; buffer < HostState::draw_buffers; ++buffer) {
      gl_->ColorMaski(buffer, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    }
    const GLenum nearer = view.host_depth.w > 0 ? GL_GEQUAL : GL_LEQUAL;
    gl_->DepthFunc(target.keep_nearer ? nearer : GL_ALWAYS);
    gl_->DrawArrays(GL_TRIANGLES, 0, 3);
  }

  Gl gl_;
  Grade grade_;
  std::string defines_;
  // These two run while OpenGL compiles, so what needs them comes last.
  std::future<void> glare_warming_;
  std::future<Patterns::Texels> noise_;
  SeaSampler sampler_;
  Sky sky_;
  Clipmap clipmap_;
  Shading shading_;
  Program surface_;
  Program present_;
  Resource frame_;
  Resource no_vertices_;
  Patterns patterns_;
  Glare glare_;
  std::optional<Canvas> canvas_;
  std::optional<Models> models_;
};

std::string_view to_string(RenderQuality quality) {
  constexpr std::array<std::string_view, 3> names{"low", "medium", "high"};
  return names.at(static_cast<std::size_t>(quality));
}

Renderer::Renderer(const Engine& engine, RenderQuality quality) {
  require_features(*engine.gl_api());
  parts_ = std::make_unique<Parts>(engine, quality);
}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const Ocean& ocean, const Camera& camera, const RenderTarget& target,
                    const Scenery& scenery) {
  parts_->draw(ocean, camera, target, scenery);
}

RenderQuality Renderer::quality() const { return parts_->quality; }

}  // namespace spindrift
