#include "demos/view/save_field.hpp"

#include <filesystem>
#include <utility>

#include "demos/view/widgets.hpp"

namespace spindrift::demo {

void SaveField::propose(std::string name) {
  name_ = std::move(name);
  saved_.clear();
}

void SaveField::widgets(const char* help) {
  const bool warned = warned_of_ == name_;
  requested_ |= path_field({"##output", help}, "a file's name", name_);
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  requested_ |= button({warned ? "Replace" : "Save", help}, -1);
  if (warned) {
    overlay::wrapped(status(), overlay::warning_colour);
  } else if (!saved_.empty()) {
    overlay::note(status());
  }
}

std::optional<std::string> SaveField::take_request() {
  if (!std::exchange(requested_, false)) {
    return std::nullopt;
  }
  saved_.clear();
  std::error_code unreachable;  // The save itself will say why.
  if (std::exchange(warned_of_, {}) != name_ && std::filesystem::exists(name_, unreachable)) {
    warned_of_ = name_;
    return std::nullopt;
  }
  return name_;
}

void SaveField::done(const std::string& name) { saved_ = std::filesystem::absolute(name).string(); }

std::string SaveField::status() const {
  if (warned_of_ == name_) {
    return name_ + " exists. Save again to replace it.";
  }
  return saved_.empty() ? "" : "Saved " + saved_;
}

}  // namespace spindrift::demo
