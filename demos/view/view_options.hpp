#pragma once

#include <glm/vec2.hpp>

#include <filesystem>
#include <optional>
#include <vector>

#include "demos/cli/command_line.hpp"
#include "spindrift/device.hpp"
#include "spindrift/pitfalls.hpp"

namespace spindrift::demo {

/// What all views take from the command line.
struct ViewOptions {
  bool headless = false;
  glm::ivec2 size{1280, 720};
  /// Set for a scripted run, whose clock takes fixed steps. A headless run always is one.
  std::optional<int> frames{};
  double time = 0;
  bool no_overlay = false;
  std::vector<Pitfall> pitfalls{};  ///< To provoke from the first frame on.
  std::filesystem::path screenshot{};
  std::filesystem::path stats{};
  DeviceOptions device{.timings = true};
};

inline constexpr int default_headless_frames = 60;

void add_view_flags(Flags& flags, ViewOptions& options);

}  // namespace spindrift::demo
