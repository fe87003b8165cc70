#include "demos/ocean/open_sea_scene.hpp"

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "demos/ocean/look_controls.hpp"
#include "demos/view/widgets.hpp"

namespace spindrift::demo {
namespace {

double speed_of(const FloatingBody& body) {
  return std::hypot(body.velocity().x, body.velocity().z);
}

nlohmann::json to_json(const glm::dvec3& point) { return {point.x, point.y, point.z}; }

}  // namespace

OpenSeaScene::OnEngine::OnEngine(Engine its_engine, RenderQuality quality, bool scripted)
    : engine(std::move(its_engine)), renderer(engine, quality), wake(engine, !scripted) {}

OpenSeaScene::OpenSeaScene(const Engine& engine, const OpenSeaOptions& options)
    : scripted_(options.scripted),
      quality_(options.quality ? *options.quality : quality_for(engine)),
      with_bodies_(!options.no_bodies),
      fleet_(options.throttle),
      throttle_(options.throttle) {
  rig_.set_orbiting(options.orbit && with_bodies_);
}

void OpenSeaScene::show(const SeaScene& scene) {
  look_ = scene.look;
  rig_.look_from(scene.camera);
  // The preset's camera and not the user's, who could otherwise never choose a side of the boat.
  if (!fleet_.afloat() || fleet_.at_anchor()) {
    fleet_ = Fleet(throttle_, preset_scene(scene.preset).camera.value_or(usual_eye));
    if (parts_) {
      parts_->surveyor = {};
    }
  }
}

std::vector<Key> OpenSeaScene::keys() const {
  const bool orbit = rig_.orbiting();
  return {{"drag", orbit ? "go round the boat" : "look"},
          {"w a s d", orbit ? "drive the boat" : "move; Shift hurries"},
          {"q e, wheel", orbit ? "sink and rise; come closer" : "sink and rise"},
          {"click", "make ripples"},
          {"i  k", "the boat's throttle"},
          {"j  l", "its rudder"},
          {"o", orbit ? "fly freely" : "orbit the boat"},
          {"u U, y Y", "the sun's elevation, azimuth"},
          {"g", "quality"}};
}

void OpenSeaScene::handle(const Input& input, double step) {
  apply_look_keys(input.typed, look_, quality_);
  for (const char key : input.typed) {
    if (key == 'i' || key == 'k') {
      throttle_ = within(throttle_ + (key == 'i' ? 0.25 : -0.25), boat::throttles);
    } else if (key == 'o') {
      rig_.set_orbiting(with_bodies_ && !rig_.orbiting());
    }
  }
  const glm::dvec3 held = rig_.orbiting() ? input.move : glm::dvec3(0);
  fleet_.helm = {within(held.z != 0 ? held.z : throttle_, boat::throttles),
                 within(input.steer + held.x, {-1, 1})};
  if (input.click && parts_) {
    parts_->picker.aim(position_of(rig_.eye()), rig_.ray(*input.click, aspect_));
  }
  rig_.handle(input, step);
}

OpenSeaScene::OnEngine& OpenSeaScene::prepare(const Engine& engine) {
  if (!parts_ || parts_->engine.device().executor() != engine.device().executor()) {
    parts_.reset();
    parts_ = std::make_unique<OnEngine>(engine, quality_, scripted_);
  }
  Renderer& renderer = parts_->renderer;
  if (quality_ != renderer.quality()) {
    // If it throws, the old quality stays.
    renderer = Renderer(engine, std::exchange(quality_, renderer.quality()));
    quality_ = renderer.quality();
  }
  return *parts_;
}

void OpenSeaScene::update(LiveOcean& live, double seconds) {
  OnEngine& parts = prepare(live.engine());
  if (live.ocean() == nullptr) {
    return;
  }
  if (const std::optional<glm::dvec3> hit = parts.picker.update(live, seconds, scripted_)) {
    // Larger far away, where a small one would not be seen.
    parts.wake.splash({hit->x, hit->z},
                      std::clamp(0.06 * glm::distance(*hit, position_of(rig_.eye())), 1.5, 5.0));
    last_splash_ = hit;
  }
  parts.wake.update(live, seconds, with_bodies_ ? &fleet_ : nullptr);
  rig_.clear_waves(live.wave_height());
  if (with_bodies_) {
    parts.surveyor.update(fleet_, live, seconds, scripted_);
    fleet_.advance(seconds);
    rig_.follow(fleet_.pose_of(fleet_.boat()).position, fleet_.boat().heading(),
                seconds - seconds_.value_or(seconds));
  }
  seconds_ = seconds;
}

std::vector<Model> OpenSeaScene::models(OnEngine& parts) const {
  std::vector<Model> models;
  if (!with_bodies_ || !fleet_.afloat()) {
    return models;
  }
  parts.meshes.reserve(fleet_.members().size());
  for (const Fleet::Member& member : fleet_.members()) {
    if (parts.meshes.size() == models.size()) {
      parts.meshes.emplace_back(parts.engine,
                                member.kind ? buoy::triangles(*member.kind) : boat::triangles());
    }
    const auto [position, attitude] = fleet_.pose_of(member.body);
    const glm::mat3 axes(glm::mat3_cast(attitude));
    Model model{&parts.meshes[models.size()], {position.x, position.y, position.z}};
    std::copy_n(glm::value_ptr(axes), model.axes.size(), model.axes.begin());
    models.push_back(model);
  }
  return models;
}

void OpenSeaScene::draw(const LiveOcean& live, unsigned framebuffer, glm::ivec2 size) {
  OnEngine& parts = prepare(live.engine());
  aspect_ = static_cast<double>(size.x) / size.y;
  const std::vector<Model> afloat = models(parts);
  parts.renderer.draw(*live.ocean(), rig_.camera(aspect_), {framebuffer, size.x, size.y},
                      {look_, parts.wake.wake(), afloat});
}

void OpenSeaScene::look_panel() { look_widgets(look_, quality_); }

void OpenSeaScene::body_widgets() {
  heading("Boat and buoys");
  checkbox({"Show them", "They float on what the gauge says of the water."}, with_bodies_);
  bool orbiting = rig_.orbiting();
  if (with_bodies_) {
    checkbox({"Orbit the boat", "The camera follows it, and W, A, S and D drive it."}, orbiting);
    const Range speeds{boat::throttles.low * boat::top_speed,
                       boat::throttles.high * boat::top_speed};
    double speed = throttle_ * boat::top_speed;
    slider({"Throttle", "The speed that it reaches in calm water. Hold J or L to steer."}, speed,
           speeds, speeds, "%.1f m/s");
    throttle_ = ImGui::IsItemEdited() ? speed / boat::top_speed : throttle_;
    overlay::note(fmt::format("Making {:.1f} m/s, heading {:.0f}°", speed_of(fleet_.boat()),
                              fleet_.boat().heading()));
  }
  rig_.set_orbiting(orbiting && with_bodies_);
  overlay::note("Click on the water to make ripples.");
}

void OpenSeaScene::add_stats(nlohmann::json& stats) const {
  stats["quality"] = to_string(quality_);
  stats["orbit"] = rig_.orbiting();
  stats["throttle"] = throttle_;
  stats["bodies"] = nlohmann::json::array();
  for (const Fleet::Member& member :
       fleet_.members().first(with_bodies_ ? fleet_.members().size() : 0)) {
    stats["bodies"].push_back({{"position", to_json(fleet_.pose_of(member.body).position)},
                               {"heading", member.body.heading()},
                               {"speed", speed_of(member.body)}});
  }
  const Wake* wake = parts_ ? parts_->wake.wake() : nullptr;
  const bool readable = wake != nullptr && !parts_->engine.device().state().lost;
  stats["wake_joules"] = readable ? wake->energy() : 0;
  stats["splash"] = last_splash_ ? to_json(*last_splash_) : nlohmann::json();
}

}  // namespace spindrift::demo
