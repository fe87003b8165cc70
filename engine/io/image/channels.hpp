#pragma once

#include <span>
#include <string>
#include <vector>

namespace spindrift::io {

struct ChosenChannels {
  std::vector<int> indices;  ///< The colours, then any alpha.
  bool has_alpha = false;
};

/// Finds the picture among a file's channels, which may also hold depth, selections and a
/// renderer's layers. The names are OpenImageIO's, such as "R", "Y" and "View.Combined.A".
ChosenChannels choose_channels(std::span<const std::string> names);

}  // namespace spindrift::io
