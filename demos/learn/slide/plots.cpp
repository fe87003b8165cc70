#include "demos/learn/slide/plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace spindrift::learn {
namespace {

double share_of(double value, Range range, bool logarithmic) {
  value = std::clamp(value, range.low, range.high);
  return logarithmic ? std::log(value / range.low) / std::log(range.high / range.low)
                     : (value - range.low) / (range.high - range.low);
}

double value_of(double share, Range range, bool logarithmic) {
  return logarithmic ? range.low * std::pow(range.high / range.low, share)
                     : std::lerp(range.low, range.high, share);
}

const char* sign_of(double value, const char* plus) { return value <= -0.005 ? "−" : plus; }

}  // namespace

Box panel(Slide& slide, const Box& box, const std::string& title, std::optional<Source> source) {
  slide.fill(box, colours::card, 8);
  slide.text({box.x + 10, box.y + 18}, title);
  if (source) {
    tag(slide, {box.right() - 8, box.y + 18}, *source);
  }
  return box.inset(10, 36, 10, 10);
}

Point Axes::at(double value_x, double value_y) const {
  return box.at({share_of(value_x, x, logarithmic), 1 - share_of(value_y, y, logarithmic)});
}

Point Axes::value(Point point) const {
  const Point share = box.share(point);
  return {value_of(share.x, x, logarithmic), value_of(1 - share.y, y, logarithmic)};
}

void Axes::grid(Slide& slide, const std::vector<double>& xs, const std::vector<double>& ys) const {
  const auto number = [](double value) {
    return fmt::format("{}{:g}", sign_of(value, ""), std::abs(value));
  };
  for (const double value : xs) {
    slide.line(at(value, y.low), at(value, y.high), colours::well);
    slide.text(at(value, y.low) + Point(0, 6), number(value),
               {Size::small, colours::dim, anchors::top});
  }
  for (const double value : ys) {
    slide.line(at(x.low, value), at(x.high, value), colours::well);
    slide.text(at(x.low, value) - Point(10, 0), number(value),
               {Size::small, colours::dim, anchors::right});
  }
}

void Axes::name_x(Slide& slide, const std::string& name) const {
  slide.text(box.at(anchors::bottom) + Point(0, 25), name,
             {Size::small, colours::dim, anchors::top});
}

void bars(Slide& slide, const Box& room, std::span<const Bar> list, double name_width) {
  double most = 1e-30;
  double text_width = 0;
  for (const Bar& bar : list) {
    most = std::max(most, bar.value);
    text_width = std::max(text_width, slide.width_of(bar.shown, Size::small));
  }
  for (int row = 0; const Bar& bar : list) {
    const Box line = room.cell(0, 1, row++, static_cast<int>(list.size()));
    const double height = std::min(line.height - 5, 28.0);
    const Box body{line.x + name_width, line.centre().y - height / 2,
                   (line.width - name_width - text_width - 8) * bar.value / most, height};
    slide.text(line.at(anchors::left), bar.name, {.colour = colours::dim});
    if (bar.value > 0) {
      slide.fill(body, bar.colour, 3);
    }
    slide.text(body.at(anchors::right) + Point(8, 0), bar.shown);
  }
}

void handle(Slide& slide, Point at, double radius) {
  slide.ring(at, radius, colours::ground, 6);
  slide.ring(at, radius, colours::gold, 3);
}

void dial(Slide& slide, Point centre, double radius, std::complex<float> value, Colour colour) {
  slide.dot(centre, radius, colours::ground);
  slide.ring(centre, radius, colours::dim, 1);
  slide.line(centre, centre + radius * Point(value.real(), -value.imag()), colour, 2);
}

Colour phase_colour(std::complex<float> value) {
  return hue(0.55 + std::arg(value) / (2 * std::numbers::pi));
}

std::string complex_text(std::complex<float> value) {
  return fmt::format("{}{:.2f}{}{:.2f}i", sign_of(value.real(), ""), std::abs(value.real()),
                     sign_of(value.imag(), "+"), std::abs(value.imag()));
}

std::string product_text(std::span<const int> factors) {
  std::string text;
  for (const int factor : factors) {
    text += (text.empty() ? "" : " × ") + std::to_string(factor);
  }
  return text;
}

}  // namespace spindrift::learn
