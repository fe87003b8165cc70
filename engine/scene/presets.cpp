#include <fmt/core.h>

#include <map>

#include "engine/scene/spelling.hpp"
#include "spindrift/error.hpp"
#include "spindrift/scene.hpp"

namespace spindrift {

std::map<std::string_view, std::string_view> preset_files();  // Embedded by the build.

namespace {

constexpr std::array<std::string_view, 7> names{"breeze", "classic",  "calm",  "swell",
                                                "storm",  "shallows", "sunset"};

void apply(const SceneEntry& entry, SeaScene& scene) {
  try {
    entry.key->set(scene, entry.value);
  } catch (const Error& error) {
    throw Error(error.kind(), entry.origin + error.cause(), error.fix());
  }
}

SeaScene with_entries(SeaScene scene, std::span<const SceneEntry> entries) {
  for (const SceneEntry& entry : entries) {
    apply(entry, scene);
  }
  return scene;
}

}  // namespace

std::span<const std::string_view> preset_names() { return names; }

SeaScene preset_scene(std::string_view name) {
  require_choice("preset", name, names);
  const std::string file = fmt::format("assets/{}.toml", name);
  return with_entries({.preset = std::string(name)}, parse_scene(preset_files().at(file), file));
}

SeaSettings preset(std::string_view name) { return preset_scene(name).settings; }

SeaScene make_scene(std::span<const SceneEntry> entries) {
  // The first round checks the entries and finds the preset, wherever it stands among them.
  const SeaScene given = with_entries({}, entries);
  SeaScene preset = preset_scene(given.preset);
  if (given.settings.hs) {
    preset.settings.swell_height = 0;  // It would add to the height that is asked for.
  }
  return with_entries(preset, entries);
}

}  // namespace spindrift
