#include "demos/filter/panes.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "demos/view/theme.hpp"

namespace spindrift::demo {
namespace {

constexpr ImU32 bright = IM_COL32(255, 255, 255, 230);

float title_height() { return scaled(22); }

ImVec2 to_imgui(glm::dvec2 place) {
  return {static_cast<float>(place.x), static_cast<float>(place.y)};
}

glm::dvec2 middle_of(const Rect& rect) { return rect.corner + rect.size / 2.0F; }

}  // namespace

const char* title_of(Content content) {
  constexpr const char* titles[] = {"Input", "Log spectrum", "Result", "Before | after"};
  return titles[static_cast<int>(content)];
}

Rect Panes::lay_out(const Rect& room, float timings_width) {
  const float gap = scaled(10);
  const float width = std::floor((room.size.x - 2 * gap) / 3);
  const glm::vec2 picture(picture_size_);
  const float height = std::floor(
      glm::clamp(width * picture.y / picture.x, 0.15F * room.size.y, 0.36F * room.size.y));
  glm::vec2 corner = room.corner + glm::vec2(0, title_height());
  for (Pane& pane : std::span(panes_).first(3)) {
    pane.place = {corner, glm::max(glm::vec2(width, height), 1.0F)};
    corner.x += width + gap;
  }
  const glm::vec2 end = room.corner + room.size;
  corner = {room.corner.x, corner.y + height + gap + title_height()};
  const float right = end.x - (timings_width > 0 ? timings_width + gap : 0);
  panes_.back().place = {corner, glm::max(glm::vec2(right, end.y) - corner, 1.0F)};
  return {{end.x - timings_width, corner.y}, {timings_width, end.y - corner.y}};
}

void Panes::annotate(const Brush& brush) const {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const Pane* hovered = cursor_ ? pane_at(*cursor_) : nullptr;
  const bool brushing = cursor_ && hovered != nullptr && hovered->content == Content::spectrum;
  const glm::dvec2 frequency =
      brushing ? point_at(*hovered, *cursor_) - zero_frequency() : glm::dvec2(0);
  for (const Pane& pane : panes_) {
    const auto& [corner, size] = pane.place;
    std::string title = title_of(pane.content);
    if (&pane == &panes_.back()) {
      title += fmt::format("   {:.0f}%", 100 * extent(pane).x / picture_size_.x);
    }
    if (brushing && &pane == hovered) {
      title += fmt::format("   {:.3f}, {:.3f} cycles/pixel", frequency.x, frequency.y);
    }
    list.PushClipRect({corner.x, corner.y - title_height()}, to_imgui(corner + size));
    list.AddText({corner.x, corner.y - title_height() + scaled(3)}, bright, title.c_str());
    list.PopClipRect();

    list.PushClipRect(to_imgui(corner), to_imgui(corner + size));
    if (pane.content == Content::wipe) {
      list.AddLine({wipe_x(), corner.y}, {wipe_x(), corner.y + size.y}, bright);
      const ImVec2 grip{wipe_x() + 0.5F, corner.y + size.y / 2};
      list.AddCircleFilled(grip, scaled(8), IM_COL32(8, 15, 23, 200));
      list.AddCircle(grip, scaled(8), bright, 0, scaled(2));
    } else if (brushing && pane.content == Content::spectrum) {
      outline_brush(pane, frequency, brush);
      outline_brush(pane, -frequency, brush);
    }
    list.PopClipRect();
  }
}

void Panes::outline_brush(const Pane& pane, glm::dvec2 frequency, const Brush& brush) const {
  std::array<ImVec2, 48> outline{};
  double angle = 0;
  for (ImVec2& place : outline) {
    const glm::dvec2 point =
        zero_frequency() + frequency + brush.radius * glm::dvec2(std::cos(angle), std::sin(angle));
    place = to_imgui(middle_of(pane.place) + (point - centre_) * extent(pane));
    angle += 2 * std::numbers::pi / outline.size();
  }
  ImGui::GetBackgroundDrawList()->AddPolyline(outline.data(), outline.size(), bright,
                                              ImDrawFlags_Closed, 1);
}

void Panes::handle(const Input& input, const Brush& brush, PaintedMask& mask) {
  cursor_ = input.cursor;
  for (const PointerEvent& event : input.left_button) {
    if (event.kind == PointerEvent::press) {
      press(event.place, brush, mask);
    } else if (event.kind == PointerEvent::release) {
      drag_.reset();
    } else if (drag_) {
      move(*drag_, event.place, mask);
    }
  }
  if (const Pane* pane = cursor_ ? pane_at(*cursor_) : nullptr; cursor_ && pane != nullptr) {
    // The point under the cursor stays there.
    const glm::dvec2 held = point_at(*pane, *cursor_);
    const double closest = std::max(std::max(picture_size_.x, picture_size_.y) / 8.0, 1.0);
    zoom_ = std::clamp(zoom_ * std::pow(1.25, input.scroll), 1.0, closest);
    centre_ += held - point_at(*pane, *cursor_);
    pan(*pane, input.middle_drag + input.right_drag);
  }
}

void Panes::press(glm::dvec2 place, const Brush& brush, PaintedMask& mask) {
  const Pane* pane = pane_at(place);
  if (pane == nullptr) {
    return;
  }
  Tool tool = Tool::pan;
  if (pane->content == Content::spectrum) {
    tool = Tool::brush;
    mask.begin_stroke(brush, point_at(*pane, place) - zero_frequency());
  } else if (pane->content == Content::wipe &&
             (zoom_ == 1 || std::abs(place.x - wipe_x()) < scaled(12))) {
    tool = Tool::wipe;
  }
  drag_ = Drag{tool, *pane, place};
  move(*drag_, place, mask);
}

void Panes::move(Drag& drag, glm::dvec2 place, PaintedMask& mask) {
  const Rect& rect = drag.pane.place;
  if (drag.tool == Tool::brush) {
    mask.extend_stroke(point_at(drag.pane, place) - zero_frequency());
  } else if (drag.tool == Tool::wipe) {
    wipe_ = std::clamp((place.x - rect.corner.x) / rect.size.x, 0.0, 1.0);
  } else {
    pan(drag.pane, place - drag.last);
  }
  drag.last = place;
}

void Panes::pan(const Pane& pane, glm::dvec2 travel) {
  centre_ = glm::clamp(centre_ - travel / extent(pane), 0.5 / zoom_, 1 - 0.5 / zoom_);
}

void Panes::show(glm::ivec2 picture_size) {
  picture_size_ = picture_size;
  fit();
}

void Panes::fit() {
  zoom_ = 1;
  centre_ = glm::dvec2(0.5);
}

glm::dvec2 Panes::extent(const Pane& pane) const {
  const glm::dvec2 fitting = glm::dvec2(pane.place.size) / glm::dvec2(picture_size_);
  return zoom_ * std::min(fitting.x, fitting.y) * glm::dvec2(picture_size_);
}

const Pane* Panes::pane_at(glm::dvec2 place) const {
  const auto found = std::ranges::find_if(panes_, [&](const Pane& pane) {
    const glm::dvec2 offset = glm::abs(place - middle_of(pane.place));
    return offset.x < pane.place.size.x / 2 && offset.y < pane.place.size.y / 2;
  });
  return found == panes_.end() ? nullptr : &*found;
}

glm::dvec2 Panes::point_at(const Pane& pane, glm::dvec2 place) const {
  return centre_ + (place - middle_of(pane.place)) / extent(pane);
}

float Panes::wipe_x() const {
  const Rect& rect = panes_.back().place;
  return std::round(rect.corner.x + static_cast<float>(wipe_) * rect.size.x);
}

glm::dvec2 Panes::zero_frequency() const {
  return (glm::dvec2(picture_size_ / 2) + 0.5) / glm::dvec2(picture_size_);
}

}  // namespace spindrift::demo
