#pragma once

#include <glm/vec2.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "demos/cli/command_line.hpp"
#include "spindrift/device.hpp"
#include "spindrift/pitfalls.hpp"

namespace spindrift::demo {

/// What all views take from the command line.
struct ViewOptions {
  bool headless = false;
  std::optional<glm::ivec2> size{};
  /// Set for a scripted run, whose clock takes fixed steps. A headless run always is one.
  std::optional<int> frames{};
  double time = 0;
  bool no_overlay = false;
  std::optional<double> overlay_scale{};  ///< Unset: the monitor's.
  std::string panel{};                    ///< The tab to open. Empty: the first.
  std::vector<Pitfall> pitfalls{};        ///< To provoke from the first frame on.
  std::filesystem::path screenshot{};
  std::filesystem::path stats{};
  DeviceOptions device{.timings = true};
};

inline constexpr int default_headless_frames = 60;
inline constexpr Range overlay_scales{0.5, 4};

/// `panels` names the view's own tabs.
void add_view_flags(Flags& flags, ViewOptions& options, std::vector<std::string_view> panels);

}  // namespace spindrift::demo
