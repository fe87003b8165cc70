#pragma once

#include <imgui.h>

#include <string_view>

namespace spindrift::overlay {

inline const ImVec4 good_colour(0.55F, 0.90F, 0.62F, 1.0F);
inline const ImVec4 warning_colour(1.0F, 0.78F, 0.42F, 1.0F);
inline const ImVec4 error_colour(1.0F, 0.55F, 0.5F, 1.0F);

inline void wrapped(std::string_view text,
                    ImVec4 colour = ImGui::GetStyleColorVec4(ImGuiCol_Text)) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::PushTextWrapPos(0);
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

}  // namespace spindrift::overlay
