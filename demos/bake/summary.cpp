#include "demos/bake/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "demos/bake/frame_files.hpp"
#include "demos/bake/input_digests.hpp"
#include "demos/sea/sea_json.hpp"

namespace spindrift::demo {
namespace {

using nlohmann::json;

/// That of a summary that names none.
constexpr int first_model = 1;
/// It goes up whenever equal settings come to give other waves.
constexpr int newest_model = 2;

/// Given amplitudes and NVIDIA's scene are the same in every version.
int model_of(const SeaSettings& settings) {
  SeaSettings classic = preset("classic");
  classic.seed = settings.seed;
  classic.resolution = settings.resolution;
  return settings.amplitudes || settings == classic ? first_model : newest_model;
}

json value_at(const json& object, const std::string& key) {
  return object.contains(key) ? object.at(key) : json();
}

/// For numbers that are computed, and so rounded differently by other machines.
bool nearly_equal(const json& a, const json& b) {
  if (a.is_array() && b.is_array()) {
    return std::ranges::equal(a, b, nearly_equal);
  }
  return a.is_number() && b.is_number() &&
         std::abs(a.get<double>() - b.get<double>()) <= 1e-6 * std::abs(b.get<double>());
}

std::string contrast(std::string_view key, const json& theirs, const json& ours) {
  const auto text = [](const json& value) {
    return value.is_null() ? "unset" : value.dump(-1, ' ', false, json::error_handler_t::replace);
  };
  return fmt::format("{} is {} there and {} here", key, text(theirs), text(ours));
}

/// A key that is newer than a summary had its preset's value.
json with_newer_keys(const json& summary) {
  const auto named = std::ranges::find_if(preset_names(), [&](std::string_view name) {
    return value_at(summary, "preset") == std::string(name);
  });
  json whole = settings_json(named != preset_names().end() ? preset(*named) : SeaSettings());
  whole["model"] = first_model;
  whole.update(summary);
  return whole;
}

bool has_same_content(const std::string& key, const json& theirs,
                      std::filesystem::file_time_type written, const json& ours) {
  if (theirs.contains("digests")) {
    const json digest = ours.at("digests").at(key);
    return !digest.is_null() && digest == value_at(theirs.at("digests"), key);
  }
  // With no digest to compare, it must be the same file, and not changed since.
  std::error_code error;
  return theirs.at(key) == ours.at(key) &&
         std::filesystem::last_write_time(ours.at(key).get<std::string>(), error) <= written &&
         !error && nearly_equal(value_at(theirs, "hs_spectrum"), ours.at("hs_spectrum"));
}

}  // namespace

json make_summary(const SeaScene& asked, const Sea& sea, const FrameRange& frames,
                  std::string_view format, Backend backend) {
  SeaScene scene = asked;
  scene.settings.tiles = sea.settings().tiles;
  json summary = sea_json(scene);
  summary["model"] = model_of(asked.settings);
  summary["digests"] = input_digests(scene);
  summary["fps"] = frames.fps;
  summary["time"] = frames.time;
  summary["format"] = format;
  summary["channels"] = baked_channels;
  summary["backend"] = to_string(backend);
  summary["hs_spectrum"] = spectrum_height(scene.settings);
  summary["hs_resolved"] = sea.resolved_height();
  return summary;
}

std::vector<std::string> differences(const json& theirs, std::filesystem::file_time_type written,
                                     const json& ours) {
  const json whole = with_newer_keys(theirs);
  std::vector<std::string> found;
  const auto compare = [&](const std::string& key) {
    const json there = value_at(whole, key);
    const json here = value_at(ours, key);
    if (there != here && !(key == "tiles" && nearly_equal(there, here))) {
      found.push_back(contrast(key, there, here));
    }
  };
  for (const SceneKey& key : scene_keys()) {
    const std::string name(key.name);
    if (key.type == KeyType::path && theirs.contains(name) && ours.contains(name)) {
      if (!has_same_content(name, theirs, written, ours)) {
        found.push_back(fmt::format("the content of the {} file differs", name));
      }
    } else if (key.group != KeyGroup::look && name != "preset") {
      compare(name);
    }
  }
  for (const char* key : {"fps", "time", "format", "channels"}) {
    compare(key);
  }
  if (found.empty() && whole.at("model") != ours.at("model")) {
    found.push_back(
        fmt::format("its version of Spindrift made other waves from these settings ({})",
                    contrast("model", whole.at("model"), ours.at("model"))));
  }
  return found;
}

}  // namespace spindrift::demo
