#include "demos/sea/sea_flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "demos/cli/console.hpp"
#include "demos/platform/system.hpp"
#include "spindrift/spectrum.hpp"

namespace spindrift::demo {
namespace {

KeyValue value_of(const FlagValue& flag, const SceneKey& key) {
  if (!key.unset_word.empty() && flag.text() == key.unset_word) {
    return {};
  }
  switch (key.type) {
    case KeyType::number:
      return flag.any_number(key.wanted);
    case KeyType::whole:
      return flag.any_whole_number(key.wanted);
    case KeyType::numbers: {
      std::vector<double> numbers;
      for (const FlagValue& piece : flag.split(',')) {
        numbers.push_back(piece.any_number(key.wanted));
      }
      return numbers;
    }
    case KeyType::path:
      return flag.path().string();
    case KeyType::word:
    case KeyType::time:
      break;
  }
  return flag.text();
}

void add_key_flags(Flags& flags, SeaChoice& choice, bool of_look) {
  for (const SceneKey& key : scene_keys()) {
    if ((key.group == KeyGroup::look) != of_look) {
      continue;
    }
    const bool placeholder_tells = key.type == KeyType::word || key.type == KeyType::path;
    flags.value(
        fmt::format("--{}", key.name), key.placeholder,
        placeholder_tells ? std::string(key.help) : fmt::format("{}; {}", key.help, key.wanted),
        [&choice, &key](const FlagValue& flag) {
          choice.flags_given.push_back({&key, value_of(flag, key), "--"});
        });
  }
}

void load(SeaChoice& choice) {
  io::LoadedScene& scene = choice;
  scene = io::load_scene(choice.scene_file, choice.flags_given);
  if (scene.buoy && scene.record) {
    for (const std::string& gap : scene.buoy->gaps(scene.buoy->find(*scene.record))) {
      report(gap);
    }
  }
  std::ranges::for_each(scene.ignored, report);
  if (!scene.settings.amplitudes) {
    const SeaSpectrum spectrum(scene.settings);
    std::ranges::for_each(spectrum.losses(), report);
    // A person sees at once if a file's units or record are not what they thought.
    if ((scene.settings.measured || scene.settings.directional) && stderr_is_terminal()) {
      report(fmt::format(
          "The sea{} has Hs {:.2f} m and Tp {:.1f} s, from {:.0f} degrees on the compass.",
          scene.record ? " of " + to_string(*scene.record) : "", spectrum.height(),
          spectrum.peak_period(), std::fmod(spectrum.peak_direction() + 270, 360)));
    }
  }
}

}  // namespace

void add_sea_flags(Flags& flags, SeaChoice& choice) {
  flags.heading("Sea");
  flags.path("SCENE", "FILE.toml", "A scene file, whose keys are these flags; flags override it",
             choice.scene_file);
  add_key_flags(flags, choice, false);
  flags.afterwards([&choice] { load(choice); });
}

void add_look_flags(Flags& flags, SeaChoice& choice) {
  flags.heading("Look");
  add_key_flags(flags, choice, true);
}

}  // namespace spindrift::demo
