#include <fmt/core.h>

#include <array>
#include <set>
#include <utility>

#include "demos/learn/lesson.hpp"
#include "demos/learn/slide/graph.hpp"
#include "demos/learn/slide/plots.hpp"
#include "demos/learn/trace/gpu_runs.hpp"

namespace spindrift::learn {
namespace {

enum Stage { by_thread, by_warp, exchanges, stage_count };

constexpr double strip_height = 112;

Colour warp_colour(int warp) { return warp % 2 == 0 ? colours::blue : colours::red; }

/// The percentage of a block's values that the GPU holds in the thread that the trace names.
double agreement(const Device& gpu, const PassChoice& pass) {
  const BlockTrace block(pass, limits_for(gpu));
  const int lines = block.plan().lines;
  const std::vector<Sighting> seen = watch_block(gpu, pass, Values(lines * pass.length));
  int agreeing = 0;
  for (int place = 0; place < std::ssize(seen); ++place) {
    const int stage = place / pass.length / lines;
    const int butterfly = writer_of(block.stages()[stage], place % pass.length);
    const int owner = block.owner(stage, place / pass.length % lines, butterfly);
    agreeing += std::cmp_equal(seen[place].thread, owner) ? 1 : 0;
  }
  return 100.0 * agreeing / static_cast<double>(seen.size());
}

class ThreadsLesson final : public Lesson {
 public:
  explicit ThreadsLesson(const Machine& machine)
      : gpu_(machine.gpu), limits_(limits_for(machine.engine.device())) {}

  [[nodiscard]] int stages() const override { return stage_count; }

  [[nodiscard]] Words words() const override {
    if (stage() == by_thread) {
      return {"Threads",
              "This is the graph of one line, as the GPU's planner lays it out. Each colour is a "
              "thread, which holds a whole butterfly in its registers.\n\nDrag across the block's "
              "threads. Neighbours take neighbouring lines, not neighbouring butterflies."};
    }
    if (stage() == by_warp) {
      return {"Warps",
              "Threads run in warps of 32. A warp does each instruction together, but two warps "
              "run at their own pace.\n\nNow the colour is the warp. Follow the wires: a butterfly "
              "needs values that another warp makes."};
    }
    return {
        "Exchanges and barriers",
        "Between stages, values change threads through shared memory: all write, all wait at a "
        "barrier, and all read.\n\nMore channels leave fewer registers for each, so the planner "
        "takes a smaller radix. That costs more exchanges."};
  }

  void show(Slide& slide, Controls& controls) override {
    bool changed = controls.stops("Points", pass_.length, {32, 64, 128});
    changed |= controls.stops("Channels side by side", pass_.channels, {1, 4, 8});
    if (changed) {
      block_ = BlockTrace(pass_, limits_);
      thread_ = std::min(thread_, block_.threads() - 1);
    }
    show_block(slide);
    show_graph(slide);

    int barriers = 0;
    for (int number = 0; number + 1 < std::ssize(block_.stages()); ++number) {
      barriers += block_.barriers(number);
    }
    controls.readout("Radices", product_text(block_.plan().radices), Source::modelled);
    controls.readout("Threads × lines", product_text(std::array{block_.plan().threads, lines()}),
                     Source::modelled);
    controls.readout("Barriers", std::to_string(barriers), Source::modelled);
    if (gpu_) {
      const auto& seen =
          agreements_.get({pass_.length, pass_.channels},
                          [gpu = *gpu_, pass = pass_] { return agreement(gpu, pass); });
      if (seen.pending()) {
        slide.wait();
      }
      const char* missing = seen.pending() ? "..." : "failed";
      controls.readout("The GPU agrees",
                       seen.result ? fmt::format("{:.0f}%", *seen.result) : missing,
                       Source::measured);
    }
  }

  [[nodiscard]] std::string challenge() const override {
    return "Thread 0 waits at the first barrier. Pick a thread of another warp that it needs.";
  }

  [[nodiscard]] Verdict check() const override {
    if (thread_ < warp_size) {
      return {false, "That one is in thread 0's own warp."};
    }
    if (!senders_to(0, 1).contains(thread_)) {
      return {false, "Pick thread 0 in stage 3, and see which threads are ringed."};
    }
    return {true, "Without the barrier, thread 0 could read before that one has written."};
  }

 private:
  [[nodiscard]] int lines() const { return block_.plan().lines; }
  [[nodiscard]] int line() const { return block_.line_of(thread_); }

  /// The threads that make what a thread reads in a stage.
  [[nodiscard]] std::set<int> senders_to(int thread, int number) const {
    std::set<int> senders;
    const Step step{number, fft::before_stage};
    for (int instruction = 0; instruction < block_.instructions(step); ++instruction) {
      const Lane lane = block_.lanes(step, thread / warp_size, instruction).at(thread % warp_size);
      senders.insert(
          block_.owner(number - 1, lane.line, writer_of(block_.stages()[number - 1], lane.index)));
    }
    return senders;
  }

  [[nodiscard]] Colour colour_of(int thread) const {
    return stage() == by_warp ? warp_colour(thread / warp_size)
                              : hue(0.3 + 0.78 * thread / block_.threads());
  }

  void show_block(Slide& slide) {
    const Box room = panel(
        slide, {picture_area.x, picture_area.y, picture_area.width, strip_height},
        stage() == exchanges
            ? fmt::format("The block. Ringed threads send to thread {} in the first exchange.",
                          thread_)
            : fmt::format("The block. Coloured threads work on line {}.", line()),
        Source::modelled);
    const Box grid = room.inset(58, 0, 0, 0);
    if (const auto pointer = slide.dragged(grid)) {
      const glm::ivec2 cell(grid.share(*pointer) * Point(warp_size, block_.warps()));
      thread_ = std::min(cell.y * warp_size + cell.x, block_.threads() - 1);
    }
    const std::set<int> senders = stage() == exchanges ? senders_to(thread_, 1) : std::set<int>();
    for (int thread = 0; thread < block_.threads(); ++thread) {
      const Box box =
          grid.cell(thread % warp_size, warp_size, thread / warp_size, block_.warps(), 3);
      const bool lit = block_.line_of(thread) == line();
      slide.fill(box,
                 thread == thread_ ? colours::gold
                 : lit             ? colour_of(thread)
                                   : colours::well,
                 4);
      slide.text(box.centre(), std::to_string(thread),
                 {Size::tiny, lit ? colours::ground : colours::dim, anchors::middle});
      if (senders.contains(thread)) {
        slide.outline(box.inset(-2), colours::ink, 2, 5);
      }
      if (thread % warp_size == 0) {
        slide.text({room.x, box.centre().y}, fmt::format("warp {}", thread / warp_size),
                   {.colour = stage() == by_warp ? warp_colour(thread / warp_size) : colours::dim});
      }
    }
  }

  void show_graph(Slide& slide) {
    const Box room =
        panel(slide, picture_area.inset(0, strip_height + gap, 0, 0),
              fmt::format("Line {}, with thread {} in gold", line(), thread_), Source::modelled);
    const Graph graph(room.inset(16, 22, 16, 22), block_.stages(), 22, 22);
    const auto count = static_cast<int>(block_.stages().size());
    graph.draw(slide, [&](int number, int butterfly) -> Graph::Pen {
      const int owner = block_.owner(number, line(), butterfly);
      return {owner == thread_ ? colours::gold : faded(colour_of(owner), 0.8F), owner == thread_};
    });
    for (int after = 0; after <= count; ++after) {
      draw_memory(slide, graph, after);
    }
    for (int number = 0; number < count; ++number) {
      for (int butterfly = 0; butterfly < block_.stages()[number].butterflies(); ++butterfly) {
        const Box box = graph.butterfly(number, butterfly);
        const int owner = block_.owner(number, line(), butterfly);
        if (box.height > 16) {
          slide.text(box.centre(), std::to_string(owner),
                     {Size::small, colours::ground, anchors::middle});
        }
        thread_ = slide.pressed(box) ? owner : thread_;
      }
      slide.text(graph.butterfly(number, 0).at(anchors::top) - Point(0, 6), "registers",
                 {Size::small, colours::dim, anchors::bottom});
    }
  }

  /// Each value has the colour of the thread that stores it, or at the start, that loads it.
  void draw_memory(Slide& slide, const Graph& graph, int after) const {
    const fft::Stage each = block_.stages()[std::max(after - 1, 0)];
    for (int butterfly = 0; butterfly < each.butterflies(); ++butterfly) {
      const int owner = block_.owner(std::max(after - 1, 0), line(), butterfly);
      const fft::Run run =
          indices(each, after == 0 ? fft::before_stage : fft::after_stage, butterfly);
      for (int n = 0; n < each.radix; ++n) {
        slide.fill(graph.value(after, run[n]).inset(0, 0.5, 0, 0.5),
                   owner == thread_ ? colours::gold : colour_of(owner));
      }
    }
    const Box column = graph.column(after);
    const bool shared = after > 0 && after < std::ssize(block_.stages());
    slide.text(column.at(anchors::top) - Point(0, 4), shared ? "shared" : "device",
               {Size::small, colours::ink, anchors::bottom});
    const int barriers = shared ? block_.barriers(after - 1) : 0;
    const std::string below = !shared         ? (after == 0 ? "load" : "store")
                              : barriers == 1 ? "exchange: 1 barrier"
                                              : fmt::format("exchange: {} barriers", barriers);
    slide.text(column.at(anchors::bottom) + Point(0, 6), below,
               {Size::small, shared ? colours::ink : colours::dim, anchors::top});
    if (shared) {
      slide.outline(column.inset(-2), colours::ink, stage() == exchanges ? 3 : 1);
    }
    if (shared && stage() == exchanges) {
      slide.line(column.at(anchors::top), column.at(anchors::bottom), colours::ground, 7);
      slide.dashes(column.at(anchors::top), column.at(anchors::bottom), colours::ink, 3);
    }
  }

  std::optional<Device> gpu_;
  fft::cuda::GpuLimits limits_;
  PassChoice pass_{.length = 64};
  BlockTrace block_{pass_, limits_};
  int thread_ = 16;
  Measurements<std::pair<int, int>, double> agreements_;
};

}  // namespace

std::unique_ptr<Lesson> make_threads_lesson(const Machine& machine) {
  return std::make_unique<ThreadsLesson>(machine);
}

}  // namespace spindrift::learn
