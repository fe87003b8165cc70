#include <fmt/core.h>

#include <array>
#include <utility>

#include "demos/learn/lesson.hpp"
#include "demos/learn/slide/picture.hpp"
#include "demos/learn/slide/plots.hpp"
#include "demos/learn/trace/block_trace.hpp"

namespace spindrift::learn {
namespace {

using Cell = glm::ivec2;

constexpr int side = 512;
constexpr int close_side = 32;
constexpr int sector_values = sector_bytes / sizeof(Value);
constexpr double upper_height = 465;

enum Stage { rows_load, rows_store, columns_load, columns_store, stage_count };

/// One instruction of one warp.
struct Access {
  std::set<int> addresses;
  std::set<int> sectors;

  [[nodiscard]] double used() const {
    return 100.0 * static_cast<double>(addresses.size()) /
           static_cast<double>(sectors.size() * sector_values);
  }
};

/// Transforms each line of a picture by the kernel's stages.
Values after_pass(Values values, Lines lines, const std::vector<int>& radices) {
  LineTrace trace(radices);
  Values line(side);
  const int step = lines == Lines::rows ? 1 : side;
  for (int number = 0; number < side; ++number) {
    Value* first = &values[number * (side / step)];
    for (int index = 0; index < side; ++index) {
      line[index] = first[index * step];
    }
    trace.run(line);
    for (int index = 0; index < side; ++index) {
      first[index * step] = trace.output()[index];
    }
  }
  return values;
}

class CoalescingLesson final : public Lesson {
 public:
  explicit CoalescingLesson(const Machine& machine)
      : plan_(
            fft::cuda::plan_blocks(PassChoice{side}.shape(), limits_for(machine.engine.device()))) {
    const Greys greys = chart_greys(side);
    const Values half_done = after_pass({greys.begin(), greys.end()}, Lines::rows, plan_.radices);
    pictures_[0].set(greys, Shades::grey);
    pictures_[1].set(log_magnitudes(half_done), Shades::rising, {-1.2, 1.8});
    pictures_[2].set(log_magnitudes(after_pass(half_done, Lines::columns, plan_.radices)),
                     Shades::rising, {0.3, 3.3});
    planned_lines_ = std::exchange(plan_.lines, 1);
  }

  [[nodiscard]] int stages() const override { return stage_count; }

  [[nodiscard]] Words words() const override {
    switch (stage()) {
      case rows_load:
        return {"Rows: load",
                "A 2D transform is two passes: all rows, then all columns.\n\nMemory moves in "
                "sectors of 32 bytes, four values each. Along a row, a warp's 32 values fill their "
                "sectors: the access is coalesced. Drag the gold square to another warp."};
      case rows_store:
        return {
            "Paused between passes",
            "Each row is now its own spectrum, with slow waves at both ends. From top to "
            "bottom it is still a picture: find the star, and the bars below it.\n\nAll of this "
            "goes out to memory, and comes back for the second pass."};
      case columns_load:
        return {"Columns: load",
                "Down a column, each value is in another sector. The warp pays for all the red, "
                "and uses only the gold.\n\nOne cure is to give a block several neighbouring "
                "columns. The other is a layout whose sectors are 2 × 2 values."};
      default:
        return {"Columns: store",
                "The spectrum is done. Slow waves are in the corners, as memory holds them.\n\n"
                "Stores pay for whole sectors too. The ocean keeps pairs of rows between its "
                "passes, so that blocks of only two lines waste nothing."};
    }
  }

  void show(Slide& slide, Controls& controls) override {
    controls.stops("Lines in a block", plan_.lines, {1, 2, 4, 8});
    controls.choice(layout_, {"Row by row", "Pairs of rows"});
    const Box upper{picture_area.x, picture_area.y, picture_area.width, upper_height};
    const int passes_done = (stage() + 1) / 2;
    constexpr std::array titles{"The picture, 512 × 512", "After the rows", "After the columns"};
    const Box picture =
        pictures_.at(passes_done)
            .draw(slide, panel(slide, upper.cell(0, 2, 0, 1, gap), titles.at(passes_done),
                               passes_done > 0 ? std::optional(Source::measured) : std::nullopt));
    if (const auto pointer = slide.dragged(picture)) {
      chosen_ = picture.share(*pointer) * double{side};
    }
    const Cell close = chosen_ / close_side;
    const Box marked = picture.cell(close.x, side / close_side, close.y, side / close_side);
    const Point along = stage() < columns_load ? Point(1, 0) : Point(0, 1);
    const Point through = (Point(chosen_) + 0.5) / double{side} * (1.0 - along);
    slide.line(picture.at(through), picture.at(through + along), colours::gold, 1.5);
    slide.outline(marked, colours::ground, 7);
    slide.outline(marked, colours::gold, 3);

    const Access access = access_in(stage());
    draw_close_up(slide, upper.cell(1, 2, 0, 1, gap), access);
    draw_sectors(slide, picture_area.inset(0, upper_height + gap, 0, 0), access);
    controls.readout("The planner takes", fmt::format("{} lines", planned_lines_),
                     Source::modelled);
    controls.readout("Sectors touched", std::to_string(access.sectors.size()), Source::modelled);
    controls.readout("Bytes used, rows", fmt::format("{:.0f}%", access_in(rows_load).used()),
                     Source::modelled);
    controls.readout("Bytes used, columns", fmt::format("{:.0f}%", access_in(columns_load).used()),
                     Source::modelled);
  }

  [[nodiscard]] std::string challenge() const override {
    return "With at most 2 lines in a block, make both passes use every byte that they move.";
  }

  [[nodiscard]] Verdict check() const override {
    if (plan_.lines > 2) {
      return {false, "Long lines would not fit so many in a block's shared memory."};
    }
    if (access_in(rows_load).used() < 100 || access_in(columns_load).used() < 100) {
      return {false, "A sector has four values. Which shape suits two rows and two columns?"};
    }
    return {true, "Two lines fill a 2 × 2 sector, whichever way they run."};
  }

 private:
  [[nodiscard]] Layout layout() const {
    return layout_ == 0 ? Layout::row_by_row : Layout::row_pairs;
  }
  [[nodiscard]] int address_of(Cell cell) const {
    return array_.address(layout(), Lines::rows, cell.y, cell.x);
  }

  /// The load or store that takes the chosen value.
  [[nodiscard]] Access access_in(int when) const {
    const PassChoice pass{.length = side,
                          .lines = when < columns_load ? Lines::rows : Lines::columns,
                          .layout = layout()};
    const BlockTrace block(pass, plan_);
    const Step step = when % 2 == 0
                          ? Step{0, fft::before_stage}
                          : Step{static_cast<int>(plan_.radices.size()) - 1, fft::after_stage};
    const int line = pass.lines == Lines::rows ? chosen_.y : chosen_.x;
    const int index = pass.lines == Lines::rows ? chosen_.x : chosen_.y;
    const int first_line = line - line % plan_.lines;
    Access access;
    for (int request = 0; request < block.warps() * block.instructions(step); ++request) {
      const auto lanes = block.lanes(step, request % block.warps(), request / block.warps());
      if (std::ranges::find(lanes, index, &Lane::index) != lanes.end()) {
        access.sectors = array_.sectors(pass, first_line, lanes);
        for (const Lane& lane : lanes) {
          access.addresses.insert(
              array_.address(pass.layout, pass.lines, first_line + lane.line, lane.index));
        }
      }
    }
    return access;
  }

  static Colour colour_of(int address, const Access& access) {
    if (access.addresses.contains(address)) {
      return colours::gold;
    }
    return access.sectors.contains(address / sector_bytes) ? IM_COL32(190, 70, 66, 255)
                                                           : colours::well;
  }

  void draw_close_up(Slide& slide, const Box& box, const Access& access) const {
    const Box grid =
        panel(slide, box, "Close up: each brick is a sector", Source::modelled).square();
    const Cell corner = chosen_ / close_side * close_side;
    for (int number = 0; number < close_side * close_side; ++number) {
      const Cell cell(number % close_side, number / close_side);
      const int address = address_of(corner + cell);
      const auto mortar = [&](Cell towards) {
        const Cell next = cell + towards;
        const bool inside = std::min(next.x, next.y) >= 0 && std::max(next.x, next.y) < close_side;
        return inside && address_of(corner + next) / sector_bytes == address / sector_bytes ? 0.0
                                                                                            : 1.4;
      };
      const Box value = grid.cell(cell.x, close_side, cell.y, close_side);
      slide.fill(value.inset(mortar({-1, 0}), mortar({0, -1}), mortar({1, 0}), mortar({0, 1})),
                 colour_of(address, access));
      slide.fill(value.inset(5.3), faded(colours::ground, 0.6F));
    }
  }

  static void draw_sectors(Slide& slide, const Box& box, const Access& access) {
    const std::size_t bytes = access.sectors.size() * sector_bytes;
    const Box room = panel(slide, box,
                           fmt::format("This one instruction moves {} bytes for the {} that it "
                                       "wants. Its sectors, by byte address:",
                                       bytes, access.addresses.size() * sizeof(Value)),
                           Source::modelled);
    const auto place = [&](int number) { return room.cell(number % 16, 16, number / 16, 2, 5); };
    for (int number = 0; number < warp_size; ++number) {
      slide.outline(place(number).inset(0, 2, 0, 22), colours::well, 1);
    }
    for (int number = 0; const int sector : access.sectors) {
      const Box brick = place(number++).inset(0, 2, 0, 22);
      for (int part = 0; part < sector_values; ++part) {
        slide.fill(
            brick.cell(part, sector_values, 0, 1, 1),
            colour_of(sector * sector_bytes + part * (sector_bytes / sector_values), access));
      }
      slide.text(brick.at(anchors::bottom) + Point(0, 3),
                 fmt::format("{:06X}", sector * sector_bytes),
                 {Size::tiny, colours::dim, anchors::top});
    }
  }

  fft::cuda::BlockPlan plan_;
  SquareArray array_{side};
  std::array<Picture, 3> pictures_;
  int planned_lines_ = 0;
  int layout_ = 0;
  Cell chosen_{173, 141};
};

}  // namespace

std::unique_ptr<Lesson> make_coalescing_lesson(const Machine& machine) {
  return std::make_unique<CoalescingLesson>(machine);
}

}  // namespace spindrift::learn
