#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "spindrift/io/buoy.hpp"
#include "spindrift/scene.hpp"

// A wrong file or setting is an Error of kind invalid_input that names it, with its line.

namespace spindrift::io {

inline constexpr std::size_t largest_scene_file = std::size_t{64} << 10;

/// A scene whose files were read into its settings.
struct LoadedScene : SeaScene {
  /// All records of `buoy_file`. If it is set, so is `record`.
  std::optional<Buoy> buoy{};
  /// An entry or the amplitudes set the resolution, so no default for the machine may replace it.
  bool resolution_given = false;

  /// A sentence for each entry that has no effect, since another gives the waves.
  std::vector<std::string> ignored{};

  /// Makes the sea that of `buoy->times()[index]`.
  void choose_record(std::size_t index);
};

/// A scene file over its preset, and `overrides` over both. An empty path stands for no file.
/// An override of the wind or the swell is refused beside a buoy or a spectrum table.
LoadedScene load_scene(const std::filesystem::path& file,
                       std::span<const SceneEntry> overrides = {});

/// Saves every key, with paths from the file's folder. The file appears whole or not at all.
/// Files that the settings no longer use are left out. A scene that could not be
/// loaded again, such as a measured sea from no file, is refused.
void save_scene(const std::filesystem::path& file, const SeaScene& scene);

}  // namespace spindrift::io
