#include "demos/learn/slide/graph.hpp"

#include <algorithm>

namespace spindrift::learn {

Graph::Graph(const Box& room, std::span<const fft::Stage> stages, double first_width, double width)
    : room_(room),
      stages_(stages),
      first_width_(first_width),
      width_(width),
      between_((room.width - first_width) / static_cast<double>(stages.size()) - width) {}

Box Graph::column(int stages) const {
  const double right = room_.x + first_width_ + stages * (between_ + width_);
  const double width = stages == 0 ? first_width_ : width_;
  return {right - width, room_.y, width, room_.height};
}

Box Graph::value(int stages, int index) const {
  return column(stages).cell(0, 1, index, stages_.front().length);
}

int Graph::index_at(Point point) const {
  return static_cast<int>(room_.share(point).y * stages_.front().length);
}

Box Graph::butterfly(int stage, int number) const {
  const double width = std::min(between_ / 6, 28.0);
  const double air = std::min(row_height() / 4, 8.0);
  const Box all{column(stage).right() + (between_ - width) / 2, room_.y, width, room_.height};
  return all.cell(0, 1, number, stages_[stage].butterflies()).inset(0, air, 0, air);
}

Point Graph::port(int stage, int number, fft::Moment moment, int n) const {
  const Box box = butterfly(stage, number);
  return {moment == fft::before_stage ? box.x : box.right(),
          value(0, number * stages_[stage].radix + n).centre().y};
}

void Graph::draw_butterfly(Slide& slide, int stage, int number, Pen pen) const {
  const double width = (row_height() > 12 ? 1.4 : 1) * (pen.bold ? 1.7 : 1);
  for (int n = 0; n < stages_[stage].radix; ++n) {
    slide.line(value(stage, stages_[stage].reads(number)[n]).at(anchors::right),
               port(stage, number, fft::before_stage, n), pen.colour, width);
    slide.line(port(stage, number, fft::after_stage, n),
               value(stage + 1, stages_[stage].writes(number)[n]).at(anchors::left), pen.colour,
               width);
  }
  slide.fill(butterfly(stage, number), pen.colour, 4);
}

void Graph::draw(Slide& slide, const std::function<Pen(int, int)>& pen_of) const {
  for (const bool bold : {false, true}) {
    for (int stage = 0; stage < std::ssize(stages_); ++stage) {
      for (int number = 0; number < stages_[stage].butterflies(); ++number) {
        if (const Pen pen = pen_of(stage, number); pen.bold == bold) {
          draw_butterfly(slide, stage, number, pen);
        }
      }
    }
  }
}

}  // namespace spindrift::learn
