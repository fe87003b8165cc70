#include "demos/view/widgets.hpp"

#include <array>
#include <cmath>

namespace spindrift::demo {

void slider(Label label, double& value, Range usual, Range allowed, const char* format,
            ImGuiSliderFlags flags) {
  double edited = value;
  if (ImGui::SliderScalar(label.name, ImGuiDataType_Double, &edited, &usual.low, &usual.high,
                          format, flags) &&
      !std::isnan(edited)) {
    value = within(edited, allowed);
  }
  overlay::help(label.help);
}

void slider(Label label, int& value, Range usual, Range allowed, const char* format) {
  if (ImGui::SliderInt(label.name, &value, static_cast<int>(usual.low),
                       static_cast<int>(usual.high), format)) {
    value = static_cast<int>(within(value, allowed));
  }
  overlay::help(label.help);
}

void optional_slider(Label label, std::optional<double>& value, double first, Range usual,
                     Range allowed, const char* format, const char* unset) {
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - gap;
  bool set = value.has_value();
  double number = value.value_or(first);
  ImGui::PushID(label.name);
  checkbox({"##set", label.help}, set);
  ImGui::SameLine(0, gap);
  ImGui::SetNextItemWidth(width);
  slider(label, number, usual, allowed, set ? format : unset);
  ImGui::PopID();
  value = set || ImGui::IsItemActive() ? std::optional(number) : std::nullopt;
}

void checkbox(Label label, bool& value) {
  ImGui::Checkbox(label.name, &value);
  overlay::help(label.help);
}

bool button(Label label, float width) {
  const bool pressed = ImGui::Button(label.name, {width, 0});
  overlay::help(label.help);
  return pressed;
}

bool path_field(Label label, const char* hint, std::string& path) {
  std::array<char, 4096> text{};
  path.copy(text.data(), text.size() - 1);
  const bool entered = ImGui::InputTextWithHint(label.name, hint, text.data(), text.size(),
                                                ImGuiInputTextFlags_EnterReturnsTrue);
  overlay::help(label.help);
  path = text.data();
  return entered;
}

void heading(const char* text) {
  ImGui::Spacing();
  ImGui::TextColored(ImGui::GetStyleColorVec4(ImGuiCol_PlotLines), "%s", text);
}

bool begin_combo(Label label, const std::string& shown) {
  const bool open = ImGui::BeginCombo(label.name, shown.c_str(), ImGuiComboFlags_HeightLarge);
  if (!open) {
    overlay::help(label.help);
  }
  return open;
}

}  // namespace spindrift::demo
