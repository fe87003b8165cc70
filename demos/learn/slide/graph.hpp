#pragma once

#include <functional>
#include <span>

#include "demos/learn/slide/slide.hpp"
#include "fft/kernels/block_map.hpp"

namespace spindrift::learn {

/// The picture of a transform: columns of values, and between each two a stage's butterflies, wired
/// by the stage's own reads() and writes().
class Graph {
 public:
  struct Pen {
    Colour colour;
    bool bold;
  };

  /// The first column of values may have a width of its own.
  Graph(const Box& room, std::span<const fft::Stage> stages, double first_width, double width);

  [[nodiscard]] double row_height() const { return room_.height / stages_.front().length; }
  /// The values after so many stages.
  [[nodiscard]] Box column(int stages) const;
  [[nodiscard]] Box value(int stages, int index) const;
  [[nodiscard]] int index_at(Point point) const;
  [[nodiscard]] Box butterfly(int stage, int number) const;
  /// Where input n enters a butterfly, or output n leaves it.
  [[nodiscard]] Point port(int stage, int number, fft::Moment moment, int n) const;

  /// Draws the butterflies and their wires, the bold ones on top.
  void draw(Slide& slide, const std::function<Pen(int stage, int butterfly)>& pen_of) const;

 private:
  void draw_butterfly(Slide& slide, int stage, int number, Pen pen) const;

  Box room_;
  std::span<const fft::Stage> stages_;
  double first_width_;
  double width_;
  double between_;
};

}  // namespace spindrift::learn
