#pragma once

#include <array>
#include <optional>

#include "demos/filter/painted_mask.hpp"
#include "demos/view/view.hpp"

namespace spindrift::demo {

enum class Content { input, spectrum, result, wipe };

const char* title_of(Content content);

struct Pane {
  Content content;
  Rect place{};
};

/// Input, spectrum and result in a row, and one large pane below. They share one zoom and one pan.
/// A point of a picture goes from (0, 0) at its top left corner to (1, 1).
class Panes {
 public:
  /// As View::lay_out().
  Rect lay_out(const Rect& room, float timings_width);
  /// Titles, the wipe's line and the brush's outline, behind Dear ImGui's windows.
  void annotate(const Brush& brush) const;
  /// Zooms, pans, wipes and paints.
  void handle(const Input& input, const Brush& brush, PaintedMask& mask);

  void show(glm::ivec2 picture_size);
  void fit();
  Content& large() { return panes_.back().content; }

  [[nodiscard]] const std::array<Pane, 4>& all() const { return panes_; }
  /// The picture's point at a place on the screen.
  [[nodiscard]] glm::dvec2 point_at(const Pane& pane, glm::dvec2 place) const;
  /// The place on the screen where the wipe's result begins.
  [[nodiscard]] float wipe_x() const;
  /// The point of the spectrum where the frequency is 0.
  [[nodiscard]] glm::dvec2 zero_frequency() const;

 private:
  enum class Tool { pan, wipe, brush };
  struct Drag {
    Tool tool;
    Pane pane;
    glm::dvec2 last;
  };

  /// Of the whole picture on the screen.
  [[nodiscard]] glm::dvec2 extent(const Pane& pane) const;
  [[nodiscard]] const Pane* pane_at(glm::dvec2 place) const;
  void outline_brush(const Pane& pane, glm::dvec2 frequency, const Brush& brush) const;
  void press(glm::dvec2 place, const Brush& brush, PaintedMask& mask);
  void move(Drag& drag, glm::dvec2 place, PaintedMask& mask);
  void pan(const Pane& pane, glm::dvec2 travel);

  std::array<Pane, 4> panes_{
      {{Content::input}, {Content::spectrum}, {Content::result}, {Content::wipe}}};
  glm::ivec2 picture_size_{1};
  glm::dvec2 centre_{0.5};
  double zoom_ = 1;    // At 1 the picture fits each pane.
  double wipe_ = 0.5;  // A share of the large pane's width.
  std::optional<glm::dvec2> cursor_;
  std::optional<Drag> drag_;
};

}  // namespace spindrift::demo
