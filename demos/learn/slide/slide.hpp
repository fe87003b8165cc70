#pragma once

#include <glm/vec2.hpp>

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "demos/learn/slide/colours.hpp"
#include "demos/learn/slide/fonts.hpp"

namespace spindrift::learn {

/// In the slide's units, y down.
using Point = glm::dvec2;

struct Box {
  double x;
  double y;
  double width;
  double height;

  [[nodiscard]] double right() const { return x + width; }
  [[nodiscard]] double bottom() const { return y + height; }
  /// (0, 0) is the top left corner, and (1, 1) the opposite one.
  [[nodiscard]] Point at(Point share) const { return Point(x, y) + share * Point(width, height); }
  [[nodiscard]] Point centre() const { return at({0.5, 0.5}); }
  /// The inverse of at(), kept inside the box.
  [[nodiscard]] Point share(Point point) const;
  [[nodiscard]] bool holds(Point point) const;
  [[nodiscard]] bool meets(const Box& other) const;
  [[nodiscard]] Box inset(double by) const { return inset(by, by, by, by); }
  [[nodiscard]] Box inset(double left, double top, double right, double bottom) const {
    return {x + left, y + top, width - left - right, height - top - bottom};
  }
  /// One of `columns` x `rows` equal parts.
  [[nodiscard]] Box cell(int column, int columns, int row = 0, int rows = 1, double gap = 0) const;
  /// The largest square in its middle.
  [[nodiscard]] Box square() const;
};

/// A slide is laid out once, at this size, and scaled to the window.
inline constexpr Box whole_slide{0, 0, 1280, 720};
inline constexpr Box picture_area{16, 66, 888, 640};

namespace anchors {
inline constexpr Point top{0.5, 0};
inline constexpr Point left{0, 0.5};
inline constexpr Point middle{0.5, 0.5};
inline constexpr Point right{1, 0.5};
inline constexpr Point bottom{0.5, 1};
}  // namespace anchors

struct Style {
  Size size = Size::small;
  Colour colour = colours::ink;
  Point anchor = anchors::left;  ///< The point of the text that is placed.
};

/// The left button while it is down, in screen units.
struct Gesture {
  Point start;
  Point now;
  bool fresh;  ///< It went down since the last frame.
};

/// Text that was drawn.
struct Lettering {
  std::string text;
  Box box;
  bool fits;  ///< In the room that it was given.
};

/// The texts that leave the slide or their room, or that lie on another.
std::set<std::string> misplaced(std::span<const Lettering> texts);

/// Draws one frame behind the overlay. It lives within Dear ImGui's frame.
class Slide {
 public:
  /// Screen units to a unit of the slide, when `shown` fills the window.
  static double scale_for(const Box& shown);

  Slide(const Fonts& fonts, const Box& shown, std::optional<Gesture> gesture);
  Slide(const Slide&) = delete;
  Slide& operator=(const Slide&) = delete;
  ~Slide();

  /// Where the pointer is, while the button that went down in the box is held.
  [[nodiscard]] std::optional<Point> dragged(const Box& box) const;
  [[nodiscard]] bool pressed(const Box& box) const;

  void fill(const Box& box, Colour colour, double rounding = 0);
  void outline(const Box& box, Colour colour, double width = 2, double rounding = 0);
  void line(Point from, Point to, Colour colour, double width = 1);
  void dashes(Point from, Point to, Colour colour, double width = 1.5);
  void arrow(Point from, Point to, Colour colour, double width = 3);
  void curve(std::span<const Point> points, Colour colour, double width = 2);
  void dot(Point centre, double radius, Colour colour);
  void ring(Point centre, double radius, Colour colour, double width = 2);
  /// Shaded triangles between points that come as the two ends of each rung of a ladder.
  void strip(std::span<const Point> points, std::span<const Colour> colours);
  void image(const Box& box, ImTextureID texture);

  [[nodiscard]] double width_of(const std::string& text, Size size) const;
  Box text(Point at, const std::string& text, const Style& style = {});
  /// Wrapped, from the room's top left corner.
  Box paragraph(const Box& room, const std::string& text, Size size, Colour colour = colours::ink);

  /// Says that a measurement is still missing.
  void wait() { waiting_ = true; }
  [[nodiscard]] bool waiting() const { return waiting_; }
  [[nodiscard]] const std::vector<Lettering>& texts() const { return texts_; }

 private:
  [[nodiscard]] ImVec2 on_screen(Point point) const;
  [[nodiscard]] float on_screen(double length) const { return static_cast<float>(length * scale_); }
  [[nodiscard]] Point extent(const std::string& text, Size size, double wrap) const;
  void write(Point corner, const std::string& text, Size size, Colour colour, double wrap);

  const Fonts& fonts_;
  ImDrawList& list_;
  double scale_;
  Point origin_;
  std::optional<Gesture> gesture_;  // In the slide's units.
  std::vector<Lettering> texts_;
  bool waiting_ = false;
};

}  // namespace spindrift::learn
