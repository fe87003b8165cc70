#include "demos/filter/painted_mask.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

#include "demos/filter/live_filter.hpp"

namespace spindrift::demo {
namespace {

/// Odd, so that each cell has a mirror cell.
constexpr int side = 513;
constexpr int centre = side / 2;

glm::ivec2 cell_at(glm::dvec2 frequency) {
  return glm::ivec2(
      glm::round(glm::clamp(frequency * double{side} + double{centre}, 0.0, side - 1.0)));
}

double distance_to_line(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to) {
  const glm::dvec2 line = to - from;
  const double along = from == to ? 0 : glm::dot(point - from, line) / glm::dot(line, line);
  return glm::distance(point, from + std::clamp(along, 0.0, 1.0) * line);
}

}  // namespace

PaintedMask::PaintedMask() : texture_(make_texture({side, side}, GL_R32F)) { repaint(); }

void PaintedMask::begin_stroke(const Brush& brush, glm::dvec2 frequency) {
  strokes_.push_back({brush, {frequency}});
  paint(brush, frequency, frequency);
}

void PaintedMask::extend_stroke(glm::dvec2 frequency) {
  if (!strokes_.empty()) {
    Stroke& stroke = strokes_.back();
    paint(stroke.brush, stroke.points.back(), frequency);
    stroke.points.push_back(frequency);
  }
}

void PaintedMask::undo() {
  if (!strokes_.empty()) {
    strokes_.pop_back();
    repaint();
  }
}

void PaintedMask::clear() {
  if (table_) {
    // A stroke that erases all, so that it can be undone.
    begin_stroke({.radius = 1, .softness = 0, .erases = true}, {0, 0});
  }
}

void PaintedMask::paint(const Brush& brush, glm::dvec2 from, glm::dvec2 to) {
  const double core = brush.radius * (1 - std::max(brush.softness, 0.01));
  const glm::ivec2 first = cell_at(glm::min(from, to) - brush.radius);
  const glm::ivec2 last = cell_at(glm::max(from, to) + brush.radius);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const glm::dvec2 frequency = glm::dvec2(x - centre, y - centre) / double{side};
      const auto left = static_cast<float>(
          glm::smoothstep(core, brush.radius, distance_to_line(frequency, from, to)));
      const std::size_t cell = y * side + x;
      gains_[cell] = gains_[gains_.size() - 1 - cell] =
          brush.erases ? std::max(gains_[cell], 1 - left) : std::min(gains_[cell], left);
    }
  }
  changed_ = true;
}

void PaintedMask::repaint() {
  gains_.assign(side * side, 1);
  for (const Stroke& stroke : strokes_) {
    glm::dvec2 from = stroke.points.front();
    for (const glm::dvec2 to : stroke.points) {
      paint(stroke.brush, std::exchange(from, to), to);
    }
  }
  changed_ = true;
}

void PaintedMask::publish() {
  if (std::exchange(changed_, false)) {
    glTextureSubImage2D(texture(), 0, 0, 0, side, side, GL_RED, GL_FLOAT, gains_.data());
    table_ = std::ranges::min(gains_) < 1
                 ? std::make_shared<const Table>(Table{side, side, 1, gains_})
                 : nullptr;
  }
}

}  // namespace spindrift::demo
