#include "spindrift/overlay/break_it.hpp"

#include <algorithm>
#include <chrono>
#include <string>
#include <utility>

#include "spindrift/overlay/text.hpp"

namespace spindrift::overlay {
namespace {

void heading(const char* text) {
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::TextDisabled("%s", text);
}

void show(const Demonstration& shown) {
  heading("The mistake");
  for (const RawStep& step : shown.steps) {
    wrapped(step.action);
    ImGui::Indent();
    wrapped(step.result(), step.code.value_or(0) != 0
                               ? error_colour
                               : ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    ImGui::Unindent();
  }
  if (!shown.obstacle.empty()) {
    wrapped("Not provoked on a GPU. " + shown.obstacle, warning_colour);
  }
  heading("Diagnosis");
  wrapped(shown.cause);
  heading("Fix");
  wrapped(shown.fix);
  heading("Through Spindrift");
  wrapped(shown.outcome, shown.works ? good_colour : error_colour);
}

void show_status(const Demonstration& shown) {
  if (!shown.works) {
    wrapped("fails", error_colour);
  } else if (shown.steps.empty()) {
    ImGui::TextDisabled("not provoked");
  } else {
    wrapped("survived", good_colour);
  }
}

}  // namespace

BreakIt::BreakIt(DeviceOptions options) : options_(std::move(options)) {}

bool BreakIt::pending(Pitfall pitfall) const {
  return std::ranges::find(queue_, pitfall) != queue_.end();
}

void BreakIt::start(Pitfall pitfall) {
  chosen_ = pitfall;
  if (!pending(pitfall)) {
    queue_.push_back(pitfall);
  }
}

void BreakIt::start_next() {
  const std::size_t next = chosen_ ? static_cast<std::size_t>(*chosen_) + 1 : 0;
  start(all_pitfalls.at(next % all_pitfalls.size()));
}

void BreakIt::update() {
  if (running_.valid() && running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    const Pitfall done = queue_.front();
    queue_.pop_front();
    results_.insert_or_assign(done, running_.get());
  }
  if (!running_.valid() && !queue_.empty()) {
    running_ = std::async(std::launch::async, provoke, queue_.front(), options_);
  }
}

void BreakIt::finish() {
  for (update(); running_.valid(); update()) {
    running_.wait();
  }
}

void BreakIt::draw() {
  wrapped("Each button makes a well-known cuFFT mistake for real, apart from what is running.");
  const float width = 0.58F * ImGui::GetContentRegionAvail().x;
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
  for (const Pitfall pitfall : all_pitfalls) {
    const std::string label =
        std::to_string(static_cast<int>(pitfall) + 1) + "  " + std::string(to_string(pitfall));
    ImGui::PushStyleColor(
        ImGuiCol_Button,
        ImGui::GetStyleColorVec4(pitfall == chosen_ ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    if (ImGui::Button(label.c_str(), {width, 0})) {
      start(pitfall);
    }
    ImGui::PopStyleColor();
    help("Makes this mistake, and shows the driver's answers, the cause and the fix.");
    if (pending(pitfall)) {
      ImGui::SameLine();
      ImGui::TextDisabled("breaking...");
    } else if (results_.contains(pitfall)) {
      ImGui::SameLine();
      show_status(results_.at(pitfall));
    }
  }
  ImGui::PopStyleVar();
  if (chosen_ && results_.contains(*chosen_)) {
    show(results_.at(*chosen_));
  }
}

}  // namespace spindrift::overlay
