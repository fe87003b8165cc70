#pragma once

#include <imgui.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "spindrift/overlay/text.hpp"
#include "spindrift/range.hpp"

namespace spindrift::demo {

/// What every control has: its name, and the help that shows while the pointer is on it.
struct Label {
  const char* name;
  const char* help;
};

inline double within(double value, Range range) { return std::clamp(value, range.low, range.high); }

/// `usual` is the slider's travel. Ctrl and a click lets the user type any value in `allowed`.
void slider(Label label, double& value, Range usual, Range allowed, const char* format,
            ImGuiSliderFlags flags = 0);
void slider(Label label, int& value, Range usual, Range allowed, const char* format);
/// A slider with a box before it. The value is `first` when the box is ticked, and `unset` names
/// what having none means.
void optional_slider(Label label, std::optional<double>& value, double first, Range usual,
                     Range allowed, const char* format, const char* unset);
void checkbox(Label label, bool& value);
/// `width` is as Dear ImGui's: 0 fits the name, and -1 fills the line.
bool button(Label label, float width = 0);
/// Returns whether Enter was pressed in it.
bool path_field(Label label, const char* hint, std::string& path);
/// Starts a group of controls.
void heading(const char* text);

/// Returns whether its list is open, in which case call ImGui::EndCombo().
bool begin_combo(Label label, const std::string& shown);

/// Returns whether a choice was clicked.
template <class Value, class Name>
bool combo(Label label, Value& value, const std::vector<Value>& choices, const Name& name) {
  bool clicked = false;
  if (begin_combo(label, std::string(name(value)))) {
    for (const Value& choice : choices) {
      if (ImGui::Selectable(std::string(name(choice)).c_str(), choice == value)) {
        value = choice;
        clicked = true;
      }
    }
    ImGui::EndCombo();
  }
  return clicked;
}

}  // namespace spindrift::demo
