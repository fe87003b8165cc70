#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace spindrift::demo {

inline constexpr char escape_key = '\x1b';
inline constexpr char undo_key = '\x1a';     ///< Ctrl and Z.
inline constexpr char save_key = '\x13';     ///< Ctrl and S.
inline constexpr char larger_key = '\x0e';   ///< Ctrl and plus.
inline constexpr char smaller_key = '\x0f';  ///< Ctrl and minus.
inline constexpr char left_key = '\x11';
inline constexpr char right_key = '\x12';
inline constexpr char up_key = '\x14';
inline constexpr char down_key = '\x15';
inline constexpr char enter_key = '\r';

struct PointerEvent {
  enum Kind { press, move, release };

  Kind kind;
  glm::dvec2 place;
};

/// What the user did since the last frame.
struct Input {
  /// ASCII characters, so that keys follow the keyboard's layout.
  std::string typed;
  /// The mouse's travel with each button down, in screen units, y down.
  glm::dvec2 left_drag{0};
  glm::dvec2 middle_drag{0};
  glm::dvec2 right_drag{0};
  /// The left button's presses and releases, and each move between them.
  std::vector<PointerEvent> left_button;
  /// From the top left corner. Unset while it is not over the view.
  std::optional<glm::dvec2> cursor;
  /// A left click that was no drag, from (-1, -1) at the bottom left corner to (1, 1).
  std::optional<glm::dvec2> click;
  std::optional<std::filesystem::path> dropped;
  double scroll = 0;
  /// The held movement keys, each -1, 0 or 1: right, up, forward.
  glm::dvec3 move{0};
  double steer = 0;  ///< -1 while J is held, and 1 while L is.
  bool hurry = false;
  bool closed = false;  ///< The window's close button.
};

}  // namespace spindrift::demo
