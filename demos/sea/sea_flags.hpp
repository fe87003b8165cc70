#pragma once

#include <filesystem>
#include <string>

#include "demos/cli/command_line.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift::demo {

/// The sea that a command line asks for.
struct SeaChoice {
  std::string preset = "breeze";
  SeaSettings settings{};
  std::filesystem::path amplitudes_file{};
  /// The user set the resolution, so no default may replace it.
  bool resolution_given = false;
};

/// After parsing, `choice.settings` is valid: the preset, with the other flags over it.
void add_sea_flags(Flags& flags, SeaChoice& choice);

}  // namespace spindrift::demo
