#pragma once

#include <filesystem>
#include <vector>

#include "demos/cli/command_line.hpp"
#include "spindrift/io/scene_file.hpp"

namespace spindrift::demo {

/// The scene that a command line asks for: settings, look, camera, and the buoy's records.
struct SeaChoice : io::LoadedScene {
  std::filesystem::path scene_file{};
  std::vector<SceneEntry> flags_given{};
};

/// The SCENE operand and the sea's flags. When the command runs, `choice` is valid: the preset,
/// with the scene file over it, and the flags over both.
void add_sea_flags(Flags& flags, SeaChoice& choice);

/// A flag for each member of Look, and --camera. For a command that also has add_sea_flags().
void add_look_flags(Flags& flags, SeaChoice& choice);

}  // namespace spindrift::demo
