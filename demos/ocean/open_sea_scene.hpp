#pragma once

#include <optional>
#include <vector>

#include "demos/ocean/camera_rig.hpp"
#include "demos/ocean/live_wake.hpp"
#include "demos/ocean/scene.hpp"
#include "demos/ocean/surveys.hpp"

namespace spindrift::demo {

struct OpenSeaOptions {
  /// Unset: what suits the machine.
  std::optional<RenderQuality> quality{};
  bool no_bodies = false;
  bool orbit = false;
  double throttle = 0;
  /// Each frame waits for the gauge, so that every run is the same.
  bool scripted = false;
};

/// All cascades out to the horizon, drawn by the library's renderer, with a boat and buoys.
class OpenSeaScene final : public Scene {
 public:
  OpenSeaScene(const Engine& engine, const OpenSeaOptions& options);

  [[nodiscard]] Viewpoint camera() const override { return rig_.eye(); }
  void show(const SeaScene& scene) override;
  [[nodiscard]] std::vector<Key> keys() const override;
  void handle(const Input& input, double step) override;
  void draw(const LiveOcean& live, unsigned framebuffer, glm::ivec2 size) override;

  /// Gets ready to draw on the ocean's engine and, once there is an ocean, moves the bodies.
  void update(LiveOcean& live, double seconds);
  void look_panel();
  void body_widgets();
  void add_stats(nlohmann::json& stats) const;
  [[nodiscard]] const Look& look() const { return look_; }

 private:
  /// What must be made again for another back end.
  struct OnEngine {
    OnEngine(Engine its_engine, RenderQuality quality, bool scripted);

    Engine engine;
    Renderer renderer;
    std::vector<Mesh> meshes;  ///< One for each member of the fleet, once they are needed.
    LiveWake wake;
    FleetSurveyor surveyor;
    WaterPicker picker;
  };

  OnEngine& prepare(const Engine& engine);
  [[nodiscard]] std::vector<Model> models(OnEngine& parts) const;

  bool scripted_;
  RenderQuality quality_;
  Look look_;
  CameraRig rig_;
  bool with_bodies_;
  Fleet fleet_;
  double throttle_;  // The lever, which held keys override.
  double aspect_ = 1;
  std::optional<double> seconds_;
  std::optional<glm::dvec3> last_splash_;
  std::unique_ptr<OnEngine> parts_;
};

}  // namespace spindrift::demo
