#include "demos/learn/slide/controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace spindrift::learn {

Box tag(Slide& slide, Point right, Source source) {
  const bool measured = source == Source::measured;
  const Colour colour = measured ? colours::green : colours::violet;
  const Box box{right.x - 74, right.y - 10, 74, 20};
  slide.fill(box, faded(colour, 0.16F), 10);
  slide.text(box.centre(), measured ? "measured" : "modelled",
             {Size::tiny, colour, anchors::middle});
  return box;
}

bool button(Slide& slide, const Box& box, const std::string& name, bool lit) {
  slide.fill(box, lit ? colours::blue : colours::well, 6);
  slide.text(box.centre(), name,
             {Size::small, lit ? colours::ground : colours::ink, anchors::middle});
  return slide.pressed(box);
}

Box Controls::take(double height) {
  const Box row{room_.x, room_.y, room_.width, height};
  room_ = room_.inset(0, height, 0, 0);
  return row;
}

std::optional<double> Controls::track(const std::string& name, const std::string& shown,
                                      double share) {
  const Box row = take(46);
  const Box rail{row.x + 9, row.y + 28, row.width - 18, 6};
  slide_.text({row.x, row.y + 10}, name, {.colour = colours::dim});
  slide_.text({row.right(), row.y + 10}, shown, {.anchor = anchors::right});
  slide_.fill(rail, colours::well, 3);
  slide_.fill({rail.x, rail.y, rail.width * share, rail.height}, faded(colours::gold, 0.5F), 3);
  slide_.dot(rail.at({share, 0.5}), 9, colours::gold);
  const std::optional<Point> pointer = slide_.dragged(row.inset(0, 0, 0, 1));
  return pointer ? std::optional(rail.share(*pointer).x) : std::nullopt;
}

bool Controls::slider(const std::string& name, double& value, Range range, double step,
                      const char* format) {
  const double travel = range.high - range.low;
  const std::optional<double> share = track(name, fmt::format(fmt::runtime(format), value),
                                            travel > 0 ? (value - range.low) / travel : 0);
  const double wanted = share ? range.low + step * std::round(*share * travel / step) : value;
  return std::exchange(value, wanted) != wanted;
}

bool Controls::slider(const std::string& name, int& value, Range range) {
  double exact = value;
  const bool changed = slider(name, exact, range, 1, "{:.0f}");
  value = static_cast<int>(exact);
  return changed;
}

bool Controls::stops(const std::string& name, int& value, const std::vector<int>& stops) {
  const auto last = static_cast<double>(stops.size() - 1);
  const auto index = static_cast<double>(std::ranges::find(stops, value) - stops.begin());
  const std::optional<double> share = track(name, std::to_string(value), index / last);
  const int wanted = share ? stops.at(std::lround(*share * last)) : value;
  return std::exchange(value, wanted) != wanted;
}

bool Controls::choice(int& index, const std::vector<std::string>& names) {
  const Box row = take(40).inset(0, 2, 0, 8);
  const auto count = static_cast<int>(names.size());
  int wanted = index;
  for (int place = 0; place < count; ++place) {
    if (button(slide_, row.cell(place, count, 0, 1, 6), names[place], place == index)) {
      wanted = place;
    }
  }
  return std::exchange(index, wanted) != wanted;
}

void Controls::readout(const std::string& name, const std::string& value, Source source) {
  const Box row = take(25);
  slide_.text(row.at(anchors::left), name, {.colour = colours::dim});
  const Box label = tag(slide_, row.at(anchors::right), source);
  slide_.text({label.x - 8, row.centre().y}, value, {.anchor = anchors::right});
}

}  // namespace spindrift::learn
