#include "demos/learn/roofline.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "demos/learn/slide/plots.hpp"

namespace spindrift::learn {
namespace {

constexpr Range bandwidths{0.2, 10};
constexpr double lower_height = 190;
constexpr std::array way_colours{colours::blue, colours::red, colours::ink};

void draw_roof(Slide& slide, const Axes& axes, double terabytes, double teraflops, Colour colour) {
  const double ridge = std::clamp(teraflops / terabytes, axes.x.low, axes.x.high);
  const std::array roof{axes.at(axes.x.low, terabytes * axes.x.low),
                        axes.at(ridge, std::min(teraflops, terabytes * ridge))};
  slide.curve(roof, colour, 3);
  slide.line(roof[1], {axes.box.right(), roof[1].y}, colour, 3);
}

void draw_traffic(Slide& slide, const Box& room, const Budget* budget) {
  const std::array<Way, 3> all = ways();
  const double byte_width = (room.width - (budget != nullptr ? 320 : 150)) / all.back().bytes();
  for (int row = 0; row < 3; ++row) {
    const Box line = room.cell(0, 1, row, 3, 8);
    slide.text(line.at(anchors::left), all.at(row).name, {Size::body, way_colours.at(row)});
    double x = line.x + 86;
    for (const KernelTraffic& kernel : all.at(row).kernels) {
      const Box part{x, line.y, kernel.bytes * byte_width - 3, line.height};
      slide.fill(part, faded(way_colours.at(row), 0.28F), 4);
      slide.text(part.centre(), kernel.name, {.anchor = anchors::bottom});
      slide.text(part.centre(), std::to_string(kernel.bytes), {.anchor = anchors::top});
      x += kernel.bytes * byte_width;
    }
    slide.text({x + 6, line.centre().y}, fmt::format("{} B", all.at(row).bytes()), {Size::body});
    if (budget != nullptr) {
      const Box label = tag(slide, line.at(anchors::right), Source::measured);
      slide.text({label.x - 8, line.centre().y},
                 fmt::format("{:.0f} µs", budget->microseconds.at(row)),
                 {Size::body, colours::ink, anchors::right});
    }
  }
}

void draw_measured(Slide& slide, const Axes& axes, const Budget& budget) {
  draw_roof(slide, axes, budget.bytes_a_second / 1e12, budget.flops_a_second / 1e12,
            colours::green);
  const std::array<Way, 3> all = ways();
  for (int way = 0; way < 3; ++way) {
    const double teraflops = flops_of_a_cell() * budget_cells / budget.microseconds.at(way) / 1e6;
    // The last two lie close together, so one is smaller.
    slide.dot(axes.at(all.at(way).intensity(), teraflops), way == 2 ? 4.5 : 9, way_colours.at(way));
  }
}

}  // namespace

double Roofline::ridge_over_fused() const {
  return teraflops_ / terabytes_ / ways().front().intensity();
}

void Roofline::show(Slide& slide, Controls& controls) {
  controls.slider("Imagined card: memory", terabytes_, bandwidths, 0.1, "{:.1f} TB/s");
  controls.slider("Imagined card: arithmetic", teraflops_, {5, 40}, 1, "{:.0f} TFLOP/s");
  const Box room = panel(slide, picture_area.inset(0, 0, 0, lower_height + gap),
                         "Gold: the most TFLOP/s that the imagined card allows", Source::modelled);
  const Axes axes{room.inset(40, 28, 14, 38), {0.5, 64}, {0.1, 200}, true};
  if (const auto pointer = slide.dragged(axes.box)) {
    const Point value = axes.value(*pointer);
    terabytes_ =
        std::clamp(std::round(10 * value.y / value.x) / 10, bandwidths.low, bandwidths.high);
  }
  axes.grid(slide, {1, 2, 4, 8, 16, 32, 64}, {0.1, 1, 10, 100});
  axes.name_x(slide, "operations for each byte moved");
  draw_roof(slide, axes, terabytes_, teraflops_, colours::gold);
  handle(slide, axes.at(0.8, 0.8 * terabytes_));

  const std::array<Way, 3> all = ways();
  for (const int way : {0, 1}) {
    const double intensity = all.at(way).intensity();
    const Point top = axes.at(intensity, axes.y.high);
    slide.dashes(top, axes.at(intensity, axes.y.low), way_colours.at(way));
    slide.text(top - Point(0, 4), way == 0 ? "fused" : "unfused and cuFFT",
               {Size::body, way_colours.at(way), anchors::bottom});
    slide.ring(axes.at(intensity, std::min(teraflops_, intensity * terabytes_)), 8,
               way_colours.at(way), 3);
  }
  const auto allowed = [&](const Way& way) {
    return std::min(teraflops_, way.intensity() * terabytes_);
  };
  controls.readout("Fusing can gain", fmt::format("× {:.1f}", allowed(all[0]) / allowed(all[1])),
                   Source::modelled);

  const Box note{axes.box.right() - 300, axes.box.bottom() - 50, 292, 44};
  const Budget* budget = nullptr;
  if (gpu_) {
    const auto& outcome = budget_.get(0, [gpu = *gpu_] { return measure_budget(gpu); });
    budget = result_or_note(slide, outcome.pending() ? note : note.inset(-100, -84, 0, 0), outcome);
  } else {
    slide.paragraph(note, "With an NVIDIA GPU, its own roof and the three ways are measured here.",
                    Size::small, colours::dim);
  }
  if (budget != nullptr) {
    draw_measured(slide, axes, *budget);
    const Box label = tag(slide, note.at(anchors::right), Source::measured);
    slide.text({label.x - 8, label.centre().y}, "Green and dots: this GPU",
               {Size::small, colours::green, anchors::right});
    controls.readout("This GPU: memory", fmt::format("{:.2f} TB/s", budget->bytes_a_second / 1e12),
                     Source::measured);
    controls.readout("Its arithmetic", fmt::format("{:.0f} TFLOP/s", budget->flops_a_second / 1e12),
                     Source::measured);
  }
  draw_traffic(slide,
               panel(slide, picture_area.inset(0, picture_area.height - lower_height, 0, 0),
                     fmt::format("Bytes that each kernel moves for a cell of a {} × {}² ocean",
                                 budget_cascades, budget_resolution),
                     Source::modelled),
               budget);
}

}  // namespace spindrift::learn
