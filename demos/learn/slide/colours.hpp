#pragma once

#include <imgui.h>

#include <cmath>

namespace spindrift::learn {

using Colour = ImU32;

namespace colours {
inline constexpr Colour ground = IM_COL32(10, 17, 25, 255);
inline constexpr Colour card = IM_COL32(19, 31, 43, 255);
inline constexpr Colour well = IM_COL32(33, 50, 66, 255);
inline constexpr Colour rule = IM_COL32(70, 93, 113, 255);
inline constexpr Colour dim = IM_COL32(168, 187, 202, 255);
inline constexpr Colour ink = IM_COL32(240, 245, 250, 255);
inline constexpr Colour blue = IM_COL32(96, 200, 240, 255);
inline constexpr Colour green = IM_COL32(130, 225, 160, 255);
inline constexpr Colour violet = IM_COL32(196, 170, 255, 255);
inline constexpr Colour red = IM_COL32(255, 120, 110, 255);
/// Whatever can be dragged, and what follows from it.
inline constexpr Colour gold = IM_COL32(255, 200, 80, 255);
}  // namespace colours

constexpr Colour faded(Colour colour, float opacity) {
  return (colour & ~IM_COL32_A_MASK) | static_cast<Colour>(255 * opacity) << IM_COL32_A_SHIFT;
}

/// Around the colour wheel.
inline Colour hue(double turns) {
  return ImColor::HSV(static_cast<float>(turns - std::floor(turns)), 0.55F, 0.97F);
}

}  // namespace spindrift::learn
