#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <string>

namespace spindrift::demo {

inline constexpr char escape_key = '\x1b';

/// What the user did since the last frame.
struct Input {
  /// ASCII characters, so that keys follow the keyboard's layout.
  std::string typed;
  /// The mouse's travel with each button down, in screen units, y down.
  glm::dvec2 left_drag{0};
  glm::dvec2 middle_drag{0};
  glm::dvec2 right_drag{0};
  double scroll = 0;
  /// The held movement keys, each -1, 0 or 1: right, up, forward.
  glm::dvec3 move{0};
  bool hurry = false;
  bool closed = false;  ///< The window's close button.
};

}  // namespace spindrift::demo
