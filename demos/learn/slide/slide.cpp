#include "demos/learn/slide/slide.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>

namespace spindrift::learn {
namespace {

Point display() { return {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y}; }

}  // namespace

Point Box::share(Point point) const {
  return glm::clamp((point - Point(x, y)) / Point(width, height), 0.0, 1 - 1e-9);
}

bool Box::holds(Point point) const {
  return point.x >= x && point.x <= right() && point.y >= y && point.y <= bottom();
}

bool Box::meets(const Box& other) const {
  return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
}

Box Box::cell(int column, int columns, int row, int rows, double gap) const {
  const Point step = (Point(width, height) + gap) / Point(columns, rows);
  return {x + column * step.x, y + row * step.y, step.x - gap, step.y - gap};
}

Box Box::square() const {
  const double side = std::min(width, height);
  return {centre().x - side / 2, centre().y - side / 2, side, side};
}

std::set<std::string> misplaced(std::span<const Lettering> texts) {
  std::set<std::string> found;
  for (const Lettering& one : texts) {
    const bool on_slide =
        whole_slide.holds(one.box.at({0, 0})) && whole_slide.holds(one.box.at({1, 1}));
    // A line's height includes a little air.
    const auto lies_on = [&](const Lettering& other) {
      return &other != &one && one.box.inset(0, 2, 0, 2).meets(other.box);
    };
    if (!one.fits || !on_slide || std::ranges::any_of(texts, lies_on)) {
      found.insert(one.text);
    }
  }
  return found;
}

double Slide::scale_for(const Box& shown) {
  return std::max(std::min(display().x / shown.width, display().y / shown.height), 1e-3);
}

Slide::Slide(const Fonts& fonts, const Box& shown, std::optional<Gesture> gesture)
    : fonts_(fonts),
      list_(*ImGui::GetBackgroundDrawList()),
      scale_(scale_for(shown)),
      origin_(display() / 2.0 - shown.centre() * scale_) {
  if (gesture && shown.holds((gesture->start - origin_) / scale_)) {
    gesture_ = {(gesture->start - origin_) / scale_, (gesture->now - origin_) / scale_,
                gesture->fresh};
  }
  list_.PushClipRect(on_screen(shown.at({0, 0})), on_screen(shown.at({1, 1})));
}

Slide::~Slide() { list_.PopClipRect(); }

ImVec2 Slide::on_screen(Point point) const {
  const glm::vec2 place(origin_ + point * scale_);
  return {place.x, place.y};
}

std::optional<Point> Slide::dragged(const Box& box) const {
  return gesture_ && box.holds(gesture_->start) ? std::optional(gesture_->now) : std::nullopt;
}

bool Slide::pressed(const Box& box) const {
  return gesture_ && gesture_->fresh && box.holds(gesture_->start);
}

void Slide::fill(const Box& box, Colour colour, double rounding) {
  list_.AddRectFilled(on_screen(box.at({0, 0})), on_screen(box.at({1, 1})), colour,
                      on_screen(rounding));
}

void Slide::outline(const Box& box, Colour colour, double width, double rounding) {
  list_.AddRect(on_screen(box.at({0, 0})), on_screen(box.at({1, 1})), colour, on_screen(rounding),
                0, on_screen(width));
}

void Slide::line(Point from, Point to, Colour colour, double width) {
  const Point ends[] = {from, to};
  curve(ends, colour, width);
}

void Slide::dashes(Point from, Point to, Colour colour, double width) {
  const int count = static_cast<int>(glm::distance(from, to) / 12) + 1;
  for (int dash = 0; dash < count; ++dash) {
    line(glm::mix(from, to, (dash + 0.2) / count), glm::mix(from, to, (dash + 0.8) / count), colour,
         width);
  }
}

void Slide::arrow(Point from, Point to, Colour colour, double width) {
  const Point along = glm::normalize(to - from) * (6 + 2 * width);
  const Point across = Point(along.y, -along.x) * 0.6;
  line(from, to - 0.9 * along, colour, width);
  list_.AddTriangleFilled(on_screen(to), on_screen(to - along - across),
                          on_screen(to - along + across), colour);
}

void Slide::curve(std::span<const Point> points, Colour colour, double width) {
  for (const Point point : points) {
    list_.PathLineTo(on_screen(point));
  }
  list_.PathStroke(colour, 0, on_screen(width));
}

void Slide::dot(Point centre, double radius, Colour colour) {
  list_.AddCircleFilled(on_screen(centre), on_screen(radius), colour);
}

void Slide::ring(Point centre, double radius, Colour colour, double width) {
  list_.AddCircle(on_screen(centre), on_screen(radius), colour, 0, on_screen(width));
}

void Slide::strip(std::span<const Point> points, std::span<const Colour> colours) {
  const int corners = 3 * (static_cast<int>(points.size()) - 2);
  const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
  list_.PrimReserve(corners, corners);
  for (int corner = 0; corner < corners; ++corner) {
    const int point = corner / 3 + corner % 3;
    list_.PrimVtx(on_screen(points[point]), white, colours[point]);
  }
}

void Slide::image(const Box& box, ImTextureID texture) {
  list_.AddImage(texture, on_screen(box.at({0, 0})), on_screen(box.at({1, 1})));
}

Point Slide::extent(const std::string& text, Size size, double wrap) const {
  const ImVec2 sides =
      fonts_[size].CalcTextSizeA(fonts_.height(size), std::numeric_limits<float>::max(),
                                 static_cast<float>(wrap), text.c_str());
  return {sides.x, sides.y};
}

void Slide::write(Point corner, const std::string& text, Size size, Colour colour, double wrap) {
  fonts_.write(list_, size, on_screen(1.0), on_screen(corner), colour, text.c_str(),
               on_screen(wrap));
}

double Slide::width_of(const std::string& text, Size size) const { return extent(text, size, 0).x; }

Box Slide::text(Point at, const std::string& text, const Style& style) {
  const Point sides = extent(text, style.size, 0);
  const Point corner = at - style.anchor * sides;
  write(corner, text, style.size, style.colour, 0);
  return texts_.emplace_back(Lettering{text, {corner.x, corner.y, sides.x, sides.y}, true}).box;
}

Box Slide::paragraph(const Box& room, const std::string& text, Size size, Colour colour) {
  const Point sides = extent(text, size, room.width);
  write({room.x, room.y}, text, size, colour, room.width);
  const Box box{room.x, room.y, sides.x, sides.y};
  return texts_.emplace_back(Lettering{text, box, sides.y <= room.height}).box;
}

}  // namespace spindrift::learn
