#pragma once

#include <imgui.h>

#include <algorithm>
#include <array>
#include <string>

namespace spindrift::overlay {

/// The colours that stand for a quantity, from its least to its most.
using Palette = std::array<ImVec4, 5>;

inline const Palette rising_palette{{{0.03F, 0.07F, 0.13F, 1},
                                     {0.10F, 0.24F, 0.48F, 1},
                                     {0.13F, 0.56F, 0.64F, 1},
                                     {0.58F, 0.85F, 0.62F, 1},
                                     {1.00F, 0.98F, 0.82F, 1}}};
/// Dark in the middle, for a quantity with a sign.
inline const Palette signed_palette{{{0.72F, 0.92F, 1.00F, 1},
                                     {0.16F, 0.48F, 0.78F, 1},
                                     {0.07F, 0.08F, 0.11F, 1},
                                     {0.80F, 0.38F, 0.14F, 1},
                                     {1.00F, 0.90F, 0.62F, 1}}};

inline ImU32 colour_at(const Palette& palette, double share) {
  const auto place = static_cast<float>(std::clamp(share, 0.0, 1.0) * 4);
  const int index = std::min(static_cast<int>(place), 3);
  const float weight = place - static_cast<float>(index);
  const ImVec4& from = palette.at(index);
  const ImVec4& to = palette.at(index + 1);
  return ImGui::ColorConvertFloat4ToU32({from.x + ((to.x - from.x) * weight),
                                         from.y + ((to.y - from.y) * weight),
                                         from.z + ((to.z - from.z) * weight), 1});
}

/// `anchor` is the point of the text that lies at `place`: (0, 0) is its top left corner.
inline void text_at(ImVec2 place, ImVec2 anchor, const std::string& text,
                    ImU32 colour = ImGui::GetColorU32(ImGuiCol_TextDisabled)) {
  const ImVec2 size = ImGui::CalcTextSize(text.c_str());
  ImGui::GetWindowDrawList()->AddText(
      {place.x - (anchor.x * size.x), place.y - (anchor.y * size.y)}, colour, text.c_str());
}

/// An item as wide as the window: the palette as a bar, between the values of its ends.
inline void colour_bar(const Palette& palette, const std::string& low, const std::string& high) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFontSize();
  const float right = corner.x + ImGui::GetContentRegionAvail().x;
  const float from = corner.x + ImGui::CalcTextSize(low.c_str()).x + (height / 2);
  const float piece = (right - ImGui::CalcTextSize(high.c_str()).x - (height / 2) - from) / 4;
  text_at(corner, {0, 0}, low);
  text_at({right, corner.y}, {1, 0}, high);
  for (int i = 0; i < 4; ++i) {
    const ImU32 first = colour_at(palette, i / 4.0);
    const ImU32 second = colour_at(palette, (i + 1) / 4.0);
    const float left = from + (static_cast<float>(i) * piece);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({left, corner.y + (0.25F * height)},
                                                        {left + piece, corner.y + (0.8F * height)},
                                                        first, second, second, first);
  }
  ImGui::Dummy({right - corner.x, height});
}

}  // namespace spindrift::overlay
