#pragma once

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "spindrift/range.hpp"

namespace spindrift::demo {

inline const ImVec4 caution_colour{1.0F, 0.78F, 0.35F, 1.0F};

inline double within(double value, Range range) { return std::clamp(value, range.low, range.high); }

/// `usual` is the slider's travel. Ctrl and a click lets the user type any value in `allowed`.
inline void slider(const char* label, double& value, Range usual, Range allowed, const char* format,
                   ImGuiSliderFlags flags = 0) {
  double edited = value;
  if (ImGui::SliderScalar(label, ImGuiDataType_Double, &edited, &usual.low, &usual.high, format,
                          flags) &&
      !std::isnan(edited)) {
    value = within(edited, allowed);
  }
}

template <class Value, class Name>
void combo(const char* label, Value& value, const std::vector<Value>& choices, const Name& name) {
  if (ImGui::BeginCombo(label, std::string(name(value)).c_str())) {
    for (const Value& choice : choices) {
      if (ImGui::Selectable(std::string(name(choice)).c_str(), choice == value)) {
        value = choice;
      }
    }
    ImGui::EndCombo();
  }
}

/// Returns whether Enter was pressed in it.
inline bool path_field(const char* label, const char* hint, std::string& path) {
  std::array<char, 4096> text{};
  path.copy(text.data(), text.size() - 1);
  const bool entered = ImGui::InputTextWithHint(label, hint, text.data(), text.size(),
                                                ImGuiInputTextFlags_EnterReturnsTrue);
  path = text.data();
  return entered;
}

inline void note(const std::string& text, const ImVec4& colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

inline void note(const std::string& text) {
  note(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
}

}  // namespace spindrift::demo
