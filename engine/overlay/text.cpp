#include "spindrift/overlay/text.hpp"

#include <algorithm>

namespace spindrift::overlay {

void wrapped(std::string_view text, ImVec4 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::PushTextWrapPos(0);
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void note(std::string_view text) { wrapped(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled)); }

void help(const char* text) {
  if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) {
    return;
  }
  // Beside the window, it hides none of the controls that the pointer is on its way to.
  const float wrap = ems(18);
  const ImVec2 padding = ImGui::GetStyle().WindowPadding;
  const ImVec2 words = ImGui::CalcTextSize(text, nullptr, false, wrap);
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const float width = words.x + (3 * padding.x);
  const float left = ImGui::GetWindowPos().x;
  const float right = left + ImGui::GetWindowWidth();
  ImGui::SetNextWindowPos(
      {right + width <= display.x ? right + (padding.x / 2) : std::max(left - width, 0.0F),
       std::min(ImGui::GetItemRectMin().y - (padding.y / 2),
                display.y - words.y - (2 * padding.y))});
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(padding.x + wrap);
  ImGui::TextUnformatted(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void fact(const char* name, std::string_view value, const char* explanation, float indent) {
  ImGui::BeginGroup();
  ImGui::TextDisabled("%s", name);
  ImGui::SameLine(ems(indent));
  wrapped(value);
  ImGui::EndGroup();
  help(explanation);
}

}  // namespace spindrift::overlay
