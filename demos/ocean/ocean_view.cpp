#include "demos/ocean/ocean_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "demos/ocean/scene_controls.hpp"
#include "demos/ocean/sea_controls.hpp"
#include "demos/sea/sea_json.hpp"
#include "demos/view/widgets.hpp"
#include "spindrift/overlay/field_panel.hpp"
#include "spindrift/overlay/height_meter.hpp"
#include "spindrift/overlay/spectrum_panel.hpp"

namespace spindrift::demo {
namespace {

LiveOcean::Wish wish_for(const io::LoadedScene& scene, const Engine& engine) {
  const bool classic = scene.preset == "classic" && scene.settings.tiles.size() == 1;
  LiveOcean::Wish wish{scene.settings, engine.device().info().backend,
                       classic ? Storage::buffer : Storage::texture};
  if (is_modest(engine) && !scene.resolution_given) {
    wish.settings.resolution = std::min(wish.settings.resolution, modest_resolution);
  }
  return wish;
}

class OceanView final : public View {
 public:
  OceanView(const EngineOptions& engine_options, const Engine& engine,
            const OceanViewOptions& options)
      : scripted_(options.open_sea.scripted),
        always_measure_(options.always_measure),
        chosen_(static_cast<const io::LoadedScene&>(options.sea)),
        live_(engine_options, engine, wish_for(chosen_, engine)),
        open_sea_(engine, options.open_sea),
        scene_controls_(options.sea.scene_file),
        fields_(engine_options.gl_loader) {
    open_sea_.show(chosen_);
    classic_->show(chosen_);
  }

  [[nodiscard]] const Engine& engine() const override { return live_.engine(); }
  [[nodiscard]] bool busy() const override { return live_.busy() || scene_controls_.busy(); }

  [[nodiscard]] overlay::OutputStatus own_output() const override {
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
    std::string source = fmt::format("wind {:.1f} m/s", sea.wind_speed);
    if (sea.amplitudes) {
      source = "your amplitudes";
    } else if (sea.measured && chosen_.record) {
      source = "record " + to_string(*chosen_.record);
    } else if (sea.directional) {
      source = chosen_.spectrum_file.filename().string();
    } else if (sea.hs && sea.tp) {
      source = fmt::format("waves of {:.2f} m and {:.1f} s", *sea.hs, *sea.tp);
    }
    const std::string saving = scene_controls_.status();
    return fmt::format("Spindrift: {} x {} on {}, {}{}{}", cascade_count(sea), sea.resolution,
                       to_string(engine().device().info().backend), source,
                       saving.empty() ? "" : ". ", saving);
  }

  [[nodiscard]] std::vector<Key> keys() const override {
    std::vector<Key> all = scene().keys();
    for (const std::vector<Key>& more : {SeaControls::keys(), SceneControls::keys()}) {
      all.insert(all.end(), more.begin(), more.end());
    }
    return all;
  }

  void add_stats(nlohmann::json& stats) const override {
    const io::LoadedScene now = with_view(live_.settings());
    const SeaSpectrum spectrum(now.settings);
    const std::optional<double> measured = meter_.height();
    stats["sea"] = sea_json(now);
    stats["look"] = keys_json(now, KeyGroup::look);
    stats["camera"] = stats["look"]["camera"];
    stats["look"].erase("camera");
    stats["hs_spectrum"] = spectrum.height();
    stats["hs_resolved"] = live_.wave_height();
    stats["hs_measured"] = measured ? nlohmann::json(*measured) : nlohmann::json();
    stats["peak_period"] = spectrum.peak_period();
    if (!is_classic()) {
      open_sea_.add_stats(stats);
    }
  }

  void handle(const Input& input, double step) override {
    scene().handle(input, step);
    edit([&] { scene_controls_.handle(input, chosen_); },
         [&](LiveOcean::Wish& wish) { sea_controls_.apply_keys(input.typed, wish); });
    const io::LoadedScene now = with_view(live_.wish().settings);
    scene_controls_.save(now);
    if (std::optional<io::LoadedScene> next = scene_controls_.next_scene(now)) {
      open(std::move(*next));
    }
  }

  std::vector<Panel> panels() override {
    return {
        {"sea", "The preset, the wind, the swell and the simulation.", [this] { sea_panel(); }},
        {"look", "The sun, the sky, the water's colour and the quality.", [this] { look_panel(); }},
        {"scene", "Scene files, the boat and the buoys.", [this] { scene_panel(); }},
        {"spectrum", "Wave heights, and the energy at each frequency and direction.",
         [this] { spectrum_panel(); }},
        {"fields", "What each cascade computes.", [this] { fields_.draw(live_.settings()); }}};
  }

  void update(double seconds) override {
    live_.update(seconds);
    live_.guard([&] {
      if (!is_classic()) {
        open_sea_.update(live_, seconds);
      }
      measure(seconds);
    });
    if (live_.ocean() != nullptr) {
      fields_.update(*live_.ocean(), live_.output());
    }
  }

  void draw(unsigned framebuffer, glm::ivec2 size) override {
    if (live_.ocean() == nullptr) {
      clear(framebuffer, size);
    } else {
      live_.guard([&] { scene().draw(live_, framebuffer, size); });
    }
  }

 private:
  [[nodiscard]] bool is_classic() const { return live_.output().storage == Storage::buffer; }
  [[nodiscard]] const Scene& scene() const {
    return is_classic() ? std::as_const(*classic_) : open_sea_;
  }
  [[nodiscard]] Scene& scene() { return is_classic() ? *classic_ : open_sea_; }

  /// The scene as it would be saved.
  [[nodiscard]] io::LoadedScene with_view(const SeaSettings& settings) const {
    io::LoadedScene now = chosen_;
    now.settings = settings;
    now.look = open_sea_.look();
    now.camera = scene().camera();
    return now;
  }

  /// Edits the wished-for sea: first as the settings of the chosen scene, then as a wish.
  template <class EditScene, class EditWish>
  void edit(const EditScene& edit_scene, const EditWish& edit_wish) {
    LiveOcean::Wish wish = live_.wish();
    chosen_.settings = wish.settings;
    edit_scene();
    wish.settings = chosen_.settings;
    edit_wish(wish);
    live_.request(wish);
  }

  void open(io::LoadedScene next) {
    chosen_ = std::move(next);
    LiveOcean::Wish wish = wish_for(chosen_, engine());
    wish.backend = live_.wish().backend;
    live_.request(wish);
    (wish.storage == Storage::buffer ? *classic_ : open_sea_).show(chosen_);
  }

  void measure(double seconds) {
    const bool wanted = std::exchange(spectrum_shown_, false) || always_measure_;
    if (live_.ocean() == nullptr) {
      meter_ = {};  // Its question may have gone to a device that is lost.
    } else if (wanted) {
      meter_.update(live_.gauge(), live_.settings(), seconds);
      if (scripted_) {
        meter_.finish();
      }
    }
  }

  void sea_panel() {
    edit([&] { scene_controls_.source_widgets(chosen_); },
         [&](LiveOcean::Wish& wish) { sea_controls_.widgets(wish); });
    overlay::note(live_.building()
                      ? "Building the sea..."
                      : fmt::format("Significant wave height {:.2f} m", live_.wave_height()));
  }

  void look_panel() {
    if (is_classic()) {
      overlay::note("The classic scene has the sample's own light. Choose another preset.");
    } else {
      open_sea_.look_panel();
    }
  }

  void scene_panel() {
    scene_controls_.file_widgets();
    if (!is_classic()) {
      open_sea_.body_widgets();
    }
  }

  void spectrum_panel() {
    spectrum_shown_ = true;
    spectrum_.draw(live_.settings(), {live_.resolved_height(), meter_.height()});
  }

  bool scripted_;
  bool always_measure_;
  io::LoadedScene chosen_;  // For its preset and its files. The rest is edited elsewhere.
  LiveOcean live_;
  OpenSeaScene open_sea_;
  std::unique_ptr<Scene> classic_ = make_classic_scene();
  SeaControls sea_controls_;
  SceneControls scene_controls_;
  overlay::SpectrumPanel spectrum_;
  overlay::FieldPanel fields_;
  overlay::HeightMeter meter_;
  bool spectrum_shown_ = false;
};

}  // namespace

std::unique_ptr<View> make_ocean_view(const EngineOptions& engine,
                                      const OceanViewOptions& options) {
  return std::make_unique<OceanView>(engine, Engine(engine), options);
}

}  // namespace spindrift::demo
