#include "demos/ocean/ocean_view.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "demos/ocean/sea_controls.hpp"
#include "demos/sea/sea_json.hpp"
#include "demos/view/render_target.hpp"
#include "spindrift/overlay/field_panel.hpp"
#include "spindrift/overlay/spectrum_panel.hpp"
#include "spindrift/overlay/text.hpp"

namespace spindrift::demo {
namespace {

bool is_classic(const SeaChoice& sea) {
  return sea.preset == "classic" && sea.settings.tiles.size() == 1;
}

SeaSettings first_settings(const OceanViewOptions& options, const Engine& engine) {
  SeaSettings settings = options.sea.settings;
  const bool modest = engine.device().info().backend == Backend::cpu || engine.gl_info().software;
  if (modest && !options.sea.resolution_given) {
    settings.resolution = std::min(settings.resolution, modest_resolution);
  }
  return settings;
}

Quality quality_for(const OceanViewOptions& options, const Engine& engine) {
  if (!engine.gl_info().software) {
    return options.quality.value_or(high_quality);
  }
  Quality quality = options.quality.value_or(low_quality);
  quality.anisotropy = 1;  // At the horizon, llvmpipe's filter takes minutes for one frame.
  return quality;
}

OceanOutput output_for(const Scene& scene, const Engine& engine) {
  // Half precision saves a GPU's bandwidth, and costs a software renderer conversions.
  const bool half = scene.storage() == Storage::texture && !engine.gl_info().software;
  return {.storage = scene.storage(), .precision = half ? Precision::float16 : Precision::float32};
}

class OceanView final : public View {
 public:
  OceanView(const EngineOptions& engine_options, const Engine& engine,
            const OceanViewOptions& options)
      : quality_(quality_for(options, engine)),
        scene_(is_classic(options.sea)
                   ? make_classic_scene(options.camera, options.sea.settings.tiles.front())
                   : make_open_sea_scene(options.camera, quality_)),
        controls_(options.sea.settings, is_classic(options.sea)),
        live_(engine_options, engine, first_settings(options, engine), output_for(*scene_, engine)),
        fields_(engine_options.gl_loader) {}

  [[nodiscard]] const Engine& engine() const override { return live_.engine(); }
  [[nodiscard]] bool busy() const override { return live_.busy(); }

  [[nodiscard]] overlay::OutputStatus output() const override {
    overlay::OutputStatus status{.reason = engine().device().info().reason};
    if (const Ocean* ocean = live_.ocean()) {
      status = overlay::status_of(*ocean);
    }
    if (live_.lost_cuda()) {
      status.reason = "Running on the CPU, since CUDA was lost.";
    }
    return status;
  }

  [[nodiscard]] std::string title() const override {
    if (live_.ocean() == nullptr) {
      return "Spindrift";
    }
    const SeaSettings& sea = live_.settings();
    const std::string source =
        sea.amplitudes ? "your amplitudes" : fmt::format("wind {:.1f} m/s", sea.wind_speed);
    return fmt::format("Spindrift: {} x {} on {}, {}", sea.tiles.size(), sea.resolution,
                       to_string(engine().device().info().backend), source);
  }

  [[nodiscard]] std::vector<Key> keys() const override {
    std::vector<Key> all = scene_->keys();
    std::ranges::copy(SeaControls::keys(), std::back_inserter(all));
    return all;
  }

  void add_stats(nlohmann::json& stats) const override {
    const Camera camera = scene_->camera();
    stats["sea"] = settings_json(live_.settings());
    stats["camera"] = {camera.position.x, camera.position.y, camera.position.z, camera.yaw,
                       camera.pitch};
  }

  void handle(const Input& input, double step) override {
    scene_->handle(input, step);
    LiveOcean::Wish wish = live_.wish();
    controls_.apply_keys(input.typed, wish);
    live_.request(wish);
  }

  std::vector<Panel> panels() override {
    return {{"sea", "The wind, the swell and the simulation.", [this] { sea_panel(); }},
            {"spectrum", "Wave heights, and the energy at each frequency and direction.",
             [this] { spectrum_.draw(live_.settings(), {live_.wave_height()}); }},
            {"fields", "What each cascade computes.", [this] { fields_.draw(live_.settings()); }}};
  }

  void update(double seconds) override {
    live_.update(seconds);
    if (live_.ocean() != nullptr) {
      fields_.update(*live_.ocean(), output_for(*scene_, engine()));
    }
  }

  void draw(unsigned framebuffer, glm::ivec2 size) override {
    const double scale =
        std::sqrt(std::min(quality_.most_pixels / (static_cast<double>(size.x) * size.y), 1.0));
    const glm::ivec2 drawn = glm::max(glm::ivec2(glm::round(scale * glm::dvec2(size))), 1);
    if (drawn == size && quality_.samples == 0) {
      draw_scene(framebuffer, size);
      return;
    }
    if (!target_ || target_->size() != drawn) {
      target_.emplace(drawn, quality_.samples);
    }
    const GLuint source = target_->framebuffer();
    draw_scene(source, drawn);
    glBlitNamedFramebuffer(source, framebuffer, 0, 0, drawn.x, drawn.y, 0, 0, size.x, size.y,
                           GL_COLOR_BUFFER_BIT, drawn == size ? GL_NEAREST : GL_LINEAR);
  }

 private:
  void sea_panel() {
    LiveOcean::Wish wish = live_.wish();
    controls_.widgets(wish);
    live_.request(wish);
    overlay::note(live_.building()
                      ? "Building the sea..."
                      : fmt::format("Significant wave height {:.2f} m", live_.wave_height()));
  }

  void draw_scene(GLuint framebuffer, glm::ivec2 size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.x, size.y);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    if (live_.ocean() != nullptr) {
      scene_->draw(live_, size);
    }
  }

  Quality quality_;
  std::unique_ptr<Scene> scene_;
  SeaControls controls_;
  LiveOcean live_;
  overlay::SpectrumPanel spectrum_;
  overlay::FieldPanel fields_;
  std::optional<RenderTarget> target_;
};

}  // namespace

std::unique_ptr<View> make_ocean_view(const EngineOptions& engine,
                                      const OceanViewOptions& options) {
  return std::make_unique<OceanView>(engine, Engine(engine), options);
}

}  // namespace spindrift::demo
