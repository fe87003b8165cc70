#include <fmt/core.h>

#include <array>
#include <cmath>
#include <map>

#include "demos/learn/hand_over.hpp"
#include "demos/learn/roofline.hpp"
#include "demos/learn/slide/plots.hpp"

namespace spindrift::learn {
namespace {

enum Stage { fusing, sharing, contexts, stage_count };

Box node(Slide& slide, const Box& box, const std::string& name, Colour colour) {
  slide.fill(box, faded(colour, 0.2F), 8);
  slide.outline(box, colour, 2, 8);
  slide.text(box.centre(), name, {Size::body, colours::ink, anchors::middle});
  return box;
}

void draw_routes(Slide& slide, const Box& room, double megabytes) {
  const Box card = room.inset(0, 0, 0, 0.56 * room.height);
  const Box host = room.inset(0, 0.72 * room.height, 0, 0);
  for (const auto& [box, name] :
       {std::pair{card, "The GPU's memory"}, {host, "The host's memory"}}) {
    slide.fill(box, colours::well, 8);
    slide.text({box.x + 10, box.y + 16}, name, {.colour = colours::dim});
  }
  const Box pass =
      node(slide, {card.x + 60, card.y + 50, 220, 90}, "CUDA's last pass", colours::ink);
  const Box texture =
      node(slide, {card.right() - 280, pass.y, 220, 90}, "OpenGL's texture", colours::ink);
  const Box copy =
      node(slide, {host.x + 170, host.y + 38, host.width - 340, 52}, "a copy", colours::red);
  slide.arrow(pass.at(anchors::right), texture.at(anchors::left), colours::blue, 6);
  slide.text({card.centre().x, pass.centre().y - 14}, "mapped: it stores in place",
             {Size::body, colours::blue, anchors::bottom});
  const double down = copy.x + 50;
  const double up = copy.right() - 50;
  slide.arrow({down, pass.bottom()}, {down, copy.y}, colours::red, 6);
  slide.arrow({up, copy.y}, {up, texture.bottom()}, colours::red, 6);
  slide.text({card.centre().x, (card.bottom() + host.y) / 2},
             fmt::format("copied: {:.1f} MB over the bus, twice", megabytes),
             {Size::body, colours::red, anchors::middle});
}

/// A thread's stack of contexts around one call to the driver.
void draw_stacks(Slide& slide, const Box& room) {
  constexpr std::array moments{"before", "push", "call the driver", "pop"};
  for (int moment = 0; moment < 4; ++moment) {
    const Box column = room.cell(moment, 4, 0, 1, 44);
    const Box bottom{column.x, column.bottom() - 96, column.width, 62};
    const bool pushed = moment == 1 || moment == 2;
    node(slide, bottom, "the host's, or none", pushed ? colours::rule : colours::dim);
    if (pushed) {
      node(slide, {bottom.x, bottom.y - 68, bottom.width, 62}, "ours", colours::gold);
    }
    slide.text(column.at(anchors::bottom), moments.at(moment),
               {Size::body, colours::ink, anchors::bottom});
    if (moment > 0) {
      slide.arrow(bottom.at(anchors::left) - Point(36, 0), bottom.at(anchors::left) - Point(8, 0),
                  colours::dim, 2);
    }
  }
}

/// Up to eight round numbers from 0 to `end`.
std::vector<double> ticks_to(double end) {
  double step = std::pow(10, std::floor(std::log10(end)) - 1);
  for (const double factor : {2.0, 2.5, 2.0, 2.0}) {
    step *= end / step > 7 ? factor : 1;
  }
  std::vector<double> ticks;
  for (int number = 0; number * step <= end; ++number) {
    ticks.push_back(number * step);
  }
  return ticks;
}

void draw_timeline(Slide& slide, const Box& room, const Timeline& timeline) {
  const double end = timeline.calls.back().time.end;
  const Axes axes{room.inset(104, 0, 24, 38), {0, end}, {0, 1}};
  axes.grid(slide, ticks_to(end), {});
  axes.name_x(slide, "microseconds");
  const Box lanes[] = {axes.box.cell(0, 1, 0, 2).inset(0, 22, 0, 22),
                       axes.box.cell(0, 1, 1, 2).inset(0, 22, 0, 22)};
  for (int lane = 0; const auto& [thread, call] :
                     {std::pair{"worker", "compute()"}, {"GL thread", "publish()"}}) {
    const double middle = lanes[lane++].centre().y;
    slide.text({room.x, middle - 11}, thread, {Size::body});
    slide.text({room.x, middle + 11}, call, {.colour = colours::dim});
  }
  const auto span = [&](Interval time, const Box& lane) {
    const double left = axes.at(time.start, 0).x;
    return Box{left, lane.y, std::max(axes.at(time.end, 0).x - left, 1.2), lane.height};
  };
  for (const Timeline::Call& call : timeline.calls) {
    const Box& lane = lanes[call.on_worker ? 0 : 1];
    const Box body = span(call.time, lane);
    slide.fill(body, faded(colours::blue, 0.5F), 3);
    if (body.width > 70) {
      slide.text(body.at({0.5, 0.25}), fmt::format("{:.0f} µs", call.time.end - call.time.start),
                 {.anchor = anchors::middle});
    }
    for (const Interval pushed : timeline.pushed) {
      if (pushed.start >= call.time.start && pushed.start <= call.time.end) {
        slide.fill(span(pushed, lane.inset(0, lane.height / 2, 0, 4)).inset(0, 0, 0.6, 0),
                   colours::gold);
      }
    }
  }
}

class BudgetLesson final : public Lesson {
 public:
  explicit BudgetLesson(const Machine& machine)
      : engine_(machine.engine), on_gpu_(machine.gpu.has_value()), roofline_(machine.gpu) {}

  [[nodiscard]] int stages() const override { return stage_count; }

  [[nodiscard]] Words words() const override {
    if (stage() == fusing) {
      return {"Fused or not",
              "A kernel is held back by memory, on the slope, or by arithmetic, on the flat. An "
              "ocean is on the slope, so its time follows its bytes.\n\nA library's transform "
              "needs a kernel before it and one after. Fusing does their work inside the passes."};
    }
    if (stage() == sharing) {
      return {
          "Mapped or copied",
          "OpenGL must draw what CUDA made. A copy crosses the bus twice, and the thread waits "
          "for it.\n\nMapping lends the texture to CUDA instead, and nothing moves. Its price is "
          "fixed: the GPU switches between the two, so do that once a frame."};
    }
    return {"Push and pop",
            "CUDA works in the context that is current on the calling thread. A worker has none, "
            "and the host may have its own.\n\nSo each call to the driver pushes ours and pops it. "
            "Then any thread may call, and is left as it was found."};
  }

  void update(double /*seconds*/) override {
    Outcome<HandOverTimes>& outcome = hand_overs_[measuring_ ? measured_resolution_ : resolution_];
    if (stage() == fusing || !outcome.pending()) {
      return;
    }
    try {
      if (!measuring_) {
        measuring_.emplace(engine_, measured_resolution_ = resolution_);
      }
      outcome.result = measuring_->step();
    } catch (const std::exception& exception) {
      outcome.obstacle = demo::as_error(exception).cause();
    }
    if (!outcome.pending()) {
      measuring_.reset();
    }
  }

  void show(Slide& slide, Controls& controls) override {
    if (stage() == fusing) {
      roofline_.show(slide, controls);
      return;
    }
    controls.stops("Resolution of the four cascades", resolution_, {64, 128, 256, 512});
    if (stage() == sharing) {
      show_sharing(slide, controls);
    } else {
      show_contexts(slide, controls);
    }
  }

  [[nodiscard]] std::string challenge() const override {
    return "In stage 1, give the card just the memory speed that the fused passes can use.";
  }

  [[nodiscard]] Verdict check() const override {
    const double ratio = roofline_.ridge_over_fused();
    if (std::abs(ratio - 1) > 0.1) {
      return {false, ratio > 1 ? "They are still on the slope, waiting for memory."
                               : "They are on the flat: some of that speed is wasted."};
    }
    return {true, "That is the ridge. Real cards have far less memory speed for their arithmetic."};
  }

 private:
  [[nodiscard]] const char* where() const { return on_gpu_ ? "with this GPU" : "on this CPU"; }

  void show_sharing(Slide& slide, Controls& controls) {
    const double cells = budget_cascades * resolution_ * resolution_;
    const double megabytes = cells * texel_bytes_of_a_cell() / 1e6;
    draw_routes(
        slide,
        panel(slide, picture_area.inset(0, 0, 0, 190), "Two ways to OpenGL", Source::modelled),
        megabytes);
    controls.readout("Copied at 60 Hz", fmt::format("{:.2f} GB/s", 2 * 60 * megabytes / 1000),
                     Source::modelled);
    const Box room =
        panel(slide, picture_area.inset(0, picture_area.height - 180, 0, 0),
              fmt::format("A frame {}, until OpenGL has it", where()), Source::measured);
    if (const auto* times = result_or_note(slide, room, hand_overs_[resolution_])) {
      const auto shown = [](double time) { return fmt::format("{:.2f} ms", time / 1000); };
      const char* why_not = on_gpu_ ? "needs OpenGL on the same GPU" : "needs an NVIDIA GPU";
      bars(slide, room,
           std::array{Bar{"mapped", times->mapped.value_or(0),
                          times->mapped ? shown(*times->mapped) : why_not, colours::blue},
                      Bar{"copied", times->copied, shown(times->copied), colours::red}},
           80);
      controls.readout("Copied, of 1/60 s", fmt::format("{:.1f}%", times->copied * 60 / 1e4),
                       Source::measured);
    }
  }

  void show_contexts(Slide& slide, Controls& controls) {
    const Box room = panel(slide, picture_area.inset(0, 0, 0, 240),
                           fmt::format("Two frames {}. {}", where(),
                                       on_gpu_ ? "In gold, our context is pushed."
                                               : "It has no context, so nothing is pushed."),
                           Source::measured);
    draw_stacks(slide, panel(slide, picture_area.inset(0, picture_area.height - 230, 0, 0),
                             "With CUDA: a thread's stack of contexts. The top one is current.",
                             Source::modelled));
    if (const auto* times = result_or_note(slide, room, hand_overs_[resolution_])) {
      draw_timeline(slide, room, times->timeline);
      for (const Timeline::Call& call : std::span(times->timeline.calls).last(2)) {
        controls.readout(call.on_worker ? "Pushes in compute()" : "Pushes in publish()",
                         std::to_string(call.pushes), Source::measured);
      }
    }
  }

  Engine engine_;
  bool on_gpu_;
  Roofline roofline_;
  int resolution_ = 256;
  int measured_resolution_ = 0;
  std::optional<HandOver> measuring_;
  std::map<int, Outcome<HandOverTimes>> hand_overs_;
};

}  // namespace

std::unique_ptr<Lesson> make_budget_lesson(const Machine& machine) {
  return std::make_unique<BudgetLesson>(machine);
}

}  // namespace spindrift::learn
