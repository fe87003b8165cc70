#pragma once

#include <glm/vec2.hpp>

#include <vector>

#include "demos/view/gl_object.hpp"
#include "spindrift/filter_settings.hpp"

namespace spindrift::demo {

struct Brush {
  static constexpr Range radii{0.004, 0.25};

  double radius = 0.025;  ///< In cycles a pixel, as are all places on the mask.
  double softness = 0.5;  ///< The share of the radius over which the edge fades.
  bool erases = false;
};

/// Gains that the user paints away. Each point goes with its mirror point, since the spectrum of a
/// real picture holds every pattern at both.
class PaintedMask {
 public:
  PaintedMask();

  void begin_stroke(const Brush& brush, glm::dvec2 frequency);
  void extend_stroke(glm::dvec2 frequency);
  void undo();
  void clear();

  [[nodiscard]] std::size_t strokes() const { return strokes_.size(); }
  /// Brings table() and texture() up to date.
  void publish();
  /// Null while nothing is painted.
  [[nodiscard]] const SharedTable& table() const { return table_; }
  /// Frequency f is at f + 1/2.
  [[nodiscard]] GLuint texture() const { return texture_.name(); }

 private:
  struct Stroke {
    Brush brush;
    std::vector<glm::dvec2> points;
  };

  void paint(const Brush& brush, glm::dvec2 from, glm::dvec2 to);
  void repaint();

  std::vector<Stroke> strokes_;
  std::vector<float> gains_;
  bool changed_ = true;
  SharedTable table_;
  GlObject texture_;
};

}  // namespace spindrift::demo
