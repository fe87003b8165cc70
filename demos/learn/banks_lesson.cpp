#include <fmt/core.h>

#include <array>
#include <map>
#include <set>

#include "demos/learn/lesson.hpp"
#include "demos/learn/slide/plots.hpp"
#include "demos/learn/trace/gpu_runs.hpp"

namespace spindrift::learn {
namespace {

constexpr double upper_height = 452;
constexpr int fewest_rows = 16;

std::string name_of(Step step) {
  return fmt::format("Stage {} {}", step.stage + 1,
                     step.moment == fft::after_stage ? "writes" : "reads");
}

std::string title_of(Turns turns) {
  if (turns.taken == 0) {
    return "This warp has no butterfly here";
  }
  return fmt::format("Served in {} turn{}{}", turns.taken, turns.taken > 1 ? "s" : "",
                     turns.conflicts > 0 ? ". Red lanes queue." : ", the fewest");
}

PassChoice with_padding(PassChoice pass, bool padded) {
  pass.padded = padded;
  return pass;
}

class BanksLesson final : public Lesson {
 public:
  explicit BanksLesson(const Machine& machine)
      : gpu_(machine.gpu), limits_(limits_for(machine.engine.device())) {}

  [[nodiscard]] int stages() const override {
    return static_cast<int>(block_.shared_steps().size());
  }

  [[nodiscard]] Words words() const override {
    const char* sentences =
        "The next stage reads neighbouring values into neighbouring lanes. They spread over the "
        "banks by themselves.\n\nA turn moves 128 bytes at the most, so 32 values of 8 bytes "
        "need two even then. Only turns beyond those are conflicts.";
    if (stage() == 0) {
      sentences =
          "Shared memory has 32 banks, and each serves one word in a turn. Lanes that want "
          "different words of one bank must queue.\n\nThe first stage writes a whole radix apart, "
          "into the same few banks. Padding leaves gaps, which shift each lane along.";
    } else if (step().moment == fft::after_stage) {
      sentences =
          "Later stages write runs of neighbouring values, so they have few conflicts or "
          "none.\n\nThe first stage is the one to cure. Compare the sums below: the gaps cost a "
          "little memory, and no arithmetic in the butterflies.";
    }
    return {name_of(step()), sentences};
  }

  void show(Slide& slide, Controls& controls) override {
    bool changed = controls.choice(padding_, {"Padding off", "Padding on"});
    changed |= controls.stops("Points", pass_.length, {256, 512, 640, 729, 1024, 2048});
    if (changed) {
      pass_.padded = padding_ == 1;
      block_ = BlockTrace(pass_, limits_);
      go_to(stage());
    }
    warp_ = std::min(warp_, block_.warps() - 1);
    instruction_ = std::min(instruction_, block_.instructions(step()) - 1);
    controls.slider("Warp", warp_, {0, block_.warps() - 1.0});
    controls.slider("Which of a thread's values", instruction_,
                    {0, block_.instructions(step()) - 1.0});
    const SharedRequest request = block_.shared_request(step(), warp_, instruction_);
    controls.readout("Conflicts here", std::to_string(request.turns.conflicts), Source::modelled);

    const Box upper{picture_area.x, picture_area.y, picture_area.width, upper_height};
    const Box lower = picture_area.inset(0, upper_height + gap, 0, 0);
    draw_words(slide, upper.cell(0, 2, 0, 1, gap), request);
    draw_turns(slide, upper.cell(1, 2, 0, 1, gap), request);
    draw_steps(slide, lower.cell(0, 2, 0, 1, gap));
    draw_totals(slide, lower.cell(1, 2, 0, 1, gap));
  }

  [[nodiscard]] std::string challenge() const override {
    return "With the padding off, find a length whose first stage writes without a conflict.";
  }

  [[nodiscard]] Verdict check() const override {
    if (pass_.padded) {
      return {false, "Switch the padding off first."};
    }
    const int radix = block_.plan().radices.front();
    if (block_.turns({0, fft::after_stage}).conflicts > 0) {
      return {false, fmt::format("Its first radix, {}, shares a factor with the 32 banks.", radix)};
    }
    return {true, fmt::format("Its first radix, {}, is odd, so the lanes land in different banks.",
                              radix)};
  }

 private:
  [[nodiscard]] Step step() const { return block_.shared_steps().at(stage()); }

  /// Banks across, and a row for each name. `row_of` places a lane, and `ground_of`
  /// colours a row's other banks.
  template <class RowOf, class GroundOf>
  void draw_grid(Slide& slide, const Box& room, const char* caption,
                 const std::vector<std::string>& names, const SharedRequest& request, RowOf row_of,
                 GroundOf ground_of) const {
    const Box grid = room.inset(36, 0, 0, 38);
    const int rows = std::max(static_cast<int>(names.size()), fewest_rows);
    for (int cell = 0; cell < rows * bank_count; ++cell) {
      slide.fill(grid.cell(cell % bank_count, bank_count, cell / bank_count, rows).inset(0.6),
                 cell / bank_count < std::ssize(names)
                     ? ground_of(cell / bank_count, cell % bank_count)
                     : faded(colours::well, 0.4F));
    }
    for (int row = 0; const std::string& name : names) {
      slide.text(grid.cell(0, 1, row++, rows).at(anchors::left) - Point(5, 0), name,
                 {Size::tiny, colours::dim, anchors::right});
    }
    for (const int bank : {0, 4, 8, 12, 16, 20, 24, 28, 31}) {
      slide.text(grid.cell(bank, bank_count).at(anchors::bottom) + Point(0, 4),
                 std::to_string(bank), {Size::tiny, colours::dim, anchors::top});
    }
    slide.text(room.at(anchors::bottom) + Point(18, 3), caption,
               {Size::small, colours::dim, anchors::bottom});

    std::set<int> drawn;  // Spare lanes repeat a word.
    for (const Lane& lane : request.lanes) {
      if (drawn.insert(row_of(lane) * bank_count + lane.word % bank_count).second) {
        Box box = grid.cell(lane.word % bank_count, bank_count, row_of(lane), rows);
        box.width *= block_.plan().exchange_words;
        slide.fill(box.inset(0.6), lane.waits ? colours::red : colours::blue, 3);
        if (box.width > 18) {
          slide.text(box.centre(), std::to_string(lane.lane),
                     {Size::tiny, colours::ground, anchors::middle});
        }
      }
    }
  }

  /// The warp that takes each word in this step. The gaps have none.
  [[nodiscard]] std::map<int, int> takers() const {
    std::map<int, int> warps;
    for (int request = 0; request < block_.warps() * block_.instructions(step()); ++request) {
      const int warp = request % block_.warps();
      for (const Lane& lane : block_.lanes(step(), warp, request / block_.warps())) {
        for (int word = 0; word < block_.plan().exchange_words; ++word) {
          warps[lane.word + word] = warp;
        }
      }
    }
    return warps;
  }

  void draw_words(Slide& slide, const Box& box, const SharedRequest& request) const {
    std::set<int> touched;
    for (const Lane& lane : request.lanes) {
      touched.insert(lane.word / bank_count);
    }
    const int first = touched.empty() ? 0 : *touched.begin() / fewest_rows * fewest_rows;
    for (int row = first; touched.size() < fewest_rows; ++row) {
      touched.insert(row);
    }
    const std::vector<int> rows(touched.begin(), touched.end());
    std::vector<std::string> names(rows.size());
    std::ranges::transform(rows, names.begin(),
                           [](int row) { return std::to_string(row * bank_count); });
    const std::map<int, int> warps = takers();
    const char* title = warps.rbegin()->first >= std::ssize(warps)
                            ? "The words of each lane. Gaps are gold."
                            : "The words of each lane, in rows of 32";
    draw_grid(
        slide, panel(slide, box, title, Source::modelled), "bank; pale words are this warp's too",
        names, request,
        [&](const Lane& lane) {
          return static_cast<int>(std::ranges::find(rows, lane.word / bank_count) - rows.begin());
        },
        [&](int row, int bank) {
          const int word = rows[row] * bank_count + bank;
          if (const auto taker = warps.find(word); taker != warps.end()) {
            return taker->second == warp_ ? colours::rule : colours::well;
          }
          return faded(word < warps.rbegin()->first ? colours::gold : colours::well, 0.55F);
        });
  }

  void draw_turns(Slide& slide, const Box& box, const SharedRequest& request) const {
    std::vector<std::string> names;
    for (int turn = 1; turn <= request.turns.taken; ++turn) {
      names.push_back(std::to_string(turn));
    }
    draw_grid(
        slide, panel(slide, box, title_of(request.turns), Source::modelled), "bank", names, request,
        [](const Lane& lane) { return lane.turn; },
        [](int /*row*/, int /*bank*/) { return colours::well; });
  }

  void draw_steps(Slide& slide, const Box& box) const {
    std::vector<Bar> list;
    for (const Step each : block_.shared_steps()) {
      const Turns turns = block_.turns(each);
      const Colour colour = turns.conflicts > 0 ? colours::red : colours::blue;
      list.push_back({name_of(each), 1.0 * turns.taken, std::to_string(turns.taken),
                      faded(colour, std::ssize(list) == stage() ? 1 : 0.5F)});
    }
    bars(slide,
         panel(slide, box, "Turns of a block, radices " + product_text(block_.plan().radices),
               Source::modelled),
         list, 116);
  }

  static void draw_pair(Slide& slide, const Box& room, std::array<double, 2> values,
                        const char* format) {
    const auto bar = [&](const char* name, double value, Colour colour) {
      return Bar{name, value, fmt::format(fmt::runtime(format), value), colour};
    };
    bars(slide, room,
         std::array{bar("Padding off", values[0], colours::red),
                    bar("Padding on", values[1], colours::blue)},
         96);
  }

  void draw_totals(Slide& slide, const Box& box) {
    if (gpu_) {
      const Box room = panel(slide, box, "On this GPU, for a million points", Source::measured);
      const auto& outcome = times_.get(pass_.length, [gpu = *gpu_, pass = pass_] {
        return std::array{time_pass(gpu, with_padding(pass, false)),
                          time_pass(gpu, with_padding(pass, true))};
      });
      if (const auto* times = result_or_note(slide, room, outcome)) {
        draw_pair(slide, room, *times, "{:.2f} µs");
      }
      return;
    }
    std::array<double, 2> sums{};
    for (const Step each : block_.shared_steps()) {
      for (const bool padded : {false, true}) {
        sums.at(padded ? 1 : 0) +=
            BlockTrace(with_padding(pass_, padded), block_.plan()).turns(each).taken;
      }
    }
    const Box room = panel(slide, box, "All turns of a block", Source::modelled);
    draw_pair(slide, room.inset(0, 0, 0, 44), sums, "{:.0f}");
    slide.paragraph(room.inset(0, room.height - 38, 0, 0),
                    "With an NVIDIA GPU, this panel runs both kernels and shows their times.",
                    Size::small, colours::dim);
  }

  std::optional<Device> gpu_;
  fft::cuda::GpuLimits limits_;
  PassChoice pass_{.length = 1024, .padded = false};
  BlockTrace block_{pass_, limits_};
  int padding_ = 0;
  int warp_ = 0;
  int instruction_ = 0;
  Measurements<int, std::array<double, 2>> times_;
};

}  // namespace

std::unique_ptr<Lesson> make_banks_lesson(const Machine& machine) {
  return std::make_unique<BanksLesson>(machine);
}

}  // namespace spindrift::learn
