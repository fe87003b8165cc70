#pragma once

#include <imgui.h>

#include <string_view>

#include "spindrift/error.hpp"

namespace spindrift::overlay {

inline const ImVec4 good_colour(0.55F, 0.90F, 0.62F, 1.0F);
inline const ImVec4 warning_colour(1.0F, 0.78F, 0.42F, 1.0F);
inline const ImVec4 error_colour(1.0F, 0.55F, 0.5F, 1.0F);

/// A length in heights of the font, so that a layout follows the screen's scale.
inline float ems(float count) { return count * ImGui::GetFontSize(); }

void wrapped(std::string_view text, ImVec4 colour = ImGui::GetStyleColorVec4(ImGuiCol_Text));
/// Wrapped and dim.
void note(std::string_view text);
/// Shows `text` beside the window while the pointer is on the last item.
void help(const char* text);
/// A line of a list: a dim name, and its value in a column `indent` ems from the left.
void fact(const char* name, std::string_view value, const char* explanation, float indent = 4.6F);

}  // namespace spindrift::overlay
