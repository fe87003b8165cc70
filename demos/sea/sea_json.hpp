#pragma once

#include <nlohmann/json.hpp>

#include "spindrift/scene.hpp"
#include "spindrift/spectrum.hpp"

namespace spindrift::demo {

/// The keys of a group under the names of their flags. Unset is null; paths that are unset are
/// left out.
inline nlohmann::json keys_json(const SeaScene& scene, KeyGroup group) {
  nlohmann::json json = nlohmann::json::object();
  for (const SceneKey& key : scene_keys()) {
    const KeyValue value = key.get(scene);
    if (key.group == group && value != KeyValue(std::string())) {
      std::visit(
          [&place = json[std::string(key.name)]]<class Value>(const Value& given) {
            if constexpr (!std::is_same_v<Value, std::monostate>) {
              place = given;
            }
          },
          value);
    }
  }
  return json;
}

/// With the lengths of the tiles, even if they are automatic.
inline nlohmann::json settings_json(const SeaSettings& settings) {
  nlohmann::json json = keys_json({.settings = settings}, KeyGroup::sea);
  if (json["tiles"].is_null()) {
    json["tiles"] = SeaSpectrum(settings).settings().tiles;
  }
  return json;
}

/// The settings, with the preset and the files that they come from.
inline nlohmann::json sea_json(const SeaScene& scene) {
  nlohmann::json json = settings_json(scene.settings);
  json.update(keys_json(scene, KeyGroup::source));
  return json;
}

}  // namespace spindrift::demo
