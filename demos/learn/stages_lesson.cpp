#include <fmt/core.h>

#include <limits>
#include <numbers>
#include <set>
#include <utility>

#include "demos/learn/length_chart.hpp"
#include "demos/learn/slide/graph.hpp"
#include "demos/learn/slide/plots.hpp"
#include "demos/learn/trace/line_trace.hpp"
#include "fft/twiddles.hpp"

namespace spindrift::learn {
namespace {

constexpr double number_width = 100;
constexpr double lower_height = 146;
constexpr int latest_column = std::numeric_limits<int>::max();

bool has_numbers(const Values& line) { return line.size() <= 16; }
Size size_for(const Values& line) { return line.size() <= 8 ? Size::small : Size::tiny; }

/// Values as numbers where they fit, over bars of their magnitude in the colour of their phase.
void draw_values(Slide& slide, const Box& column, const Values& line) {
  float most = 1e-3F;
  for (const Value value : line) {
    most = std::max(most, std::abs(value));
  }
  for (int index = 0; const Value value : line) {
    const Box box = column.cell(0, 1, index++, static_cast<int>(line.size()), 1.5);
    slide.fill(box, colours::well);
    slide.fill({box.x, box.y, box.width * std::abs(value) / most, box.height},
               faded(phase_colour(value), has_numbers(line) ? 0.35F : 1));
    if (has_numbers(line)) {
      slide.text(box.centre(), complex_text(value),
                 {size_for(line), colours::ink, anchors::middle});
    }
  }
}

class StagesLesson final : public Lesson {
 public:
  explicit StagesLesson(const Machine& machine) : lengths_(machine.cpu) { reset_input(); }

  /// The plain sum, each stage of the transform, and the chart of lengths.
  [[nodiscard]] int stages() const override { return static_cast<int>(radices_.size()) + 2; }

  [[nodiscard]] Words words() const override {
    if (stage() == 0) {
      return {
          "The slow way",
          "Each output is a sum over all the inputs, each turned by its own angle. That is one "
          "row of this table: N² products in all.\n\nBut the table has only N different angles, "
          "and they repeat in a pattern. Drag the gold inputs."};
    }
    if (stage() == stages() - 1) {
      return {
          "639 and 640",
          "Stages come from the factors of the length. 640 is 10 × 8 × 8, but 639 is 9 × 71, "
          "and 71 is prime: its butterfly is the slow way again.\n\nBluestein's detour takes two "
          "transforms of over twice the length. Padding to 640 is cheaper."};
    }
    const fft::Stage now = trace_.stages()[stage() - 1];
    return {
        fmt::format("Radix {}", now.radix),
        fmt::format(
            "This stage joins transforms of length {} into ones of length {}. Each "
            "butterfly turns its {} inputs by twiddles, the dials, then adds and subtracts them."
            "\n\nClick a value to trace it back. {}",
            now.span, now.span * now.radix, now.radix,
            stage() == stages() - 2 ? "It needs all inputs, but shares the work."
                                    : "Later stages use it more than once.")};
  }

  void show(Slide& slide, Controls& controls) override {
    if (stage() == stages() - 1) {
      lengths_.show(slide, controls);
      return;
    }
    if (controls.stops("Points", length_, {8, 16, 32, 64})) {
      reset_input();
    }
    if (controls.stops("Largest radix", radix_, {2, 4, 8})) {
      plan();
    }
    if (stage() == 0) {
      show_table(slide);
    } else {
      show_graph(slide);
    }
    int twiddles = 0;
    for (const fft::Stage& each : trace_.stages()) {
      twiddles += each.span > 1 ? each.butterflies() * (each.radix - 1) : 0;
    }
    controls.readout("Slow products", std::to_string(length_ * length_), Source::modelled);
    controls.readout("Stages", product_text(radices_), Source::modelled);
    controls.readout("Their twiddle products", std::to_string(twiddles), Source::modelled);
  }

  [[nodiscard]] std::string challenge() const override {
    return fmt::format("Drag the inputs until output {} has nine tenths of the power.",
                       length_ / 2);
  }

  [[nodiscard]] Verdict check() const override {
    double power = 1e-6;
    for (const Value value : trace_.output()) {
      power += std::norm(value);
    }
    const double share = std::norm(trace_.output()[length_ / 2]) / power;
    if (share < 0.9) {
      return {false, fmt::format("It has {:.0f}%. In stage 1, read its row of the table.",
                                 std::floor(100 * share))};
    }
    return {true, "Its row is +1, −1, +1, −1: the fastest wave that the samples can hold."};
  }

 private:
  void reset_input() {
    input_.resize(length_);
    for (int index = 0; index < length_; ++index) {
      const double angle = 2 * std::numbers::pi * index / length_;
      input_[index] = rounded(0.2 + 0.5 * std::cos(angle - 0.5) + 0.3 * std::sin(2 * angle + 0.3));
    }
    chosen_ = 1;
    plan();
  }

  static float rounded(double value) { return static_cast<float>(std::round(10 * value) / 10); }

  void plan() {
    const bool at_output = stage() > 0 && stage() == stages() - 2;
    radices_ = fft::choose_radices(length_, radix_);
    trace_ = LineTrace(radices_);
    go_to(at_output ? stages() - 2 : std::min(stage(), stages() - 2));
  }

  /// Runs the transform too.
  void show_inputs(Slide& slide, const Box& column) {
    if (const auto pointer = slide.dragged(column)) {
      const Point share = column.share(*pointer);
      input_[static_cast<int>(share.y * length_)] = rounded(2 * share.x - 1);
    }
    trace_.run(input_);
    for (int index = 0; index < length_; ++index) {
      const Box box = column.cell(0, 1, index, length_, 1.5);
      const double value = input_[index].real();
      const Point end = box.at({0.5 + value * 0.45, 0.5});
      slide.fill(box, colours::well);
      slide.line(box.centre(), end, faded(colours::gold, 0.7F), std::min(box.height, 6.0));
      slide.dot(end, std::min(box.height / 2, 6.0), colours::gold);
      if (has_numbers(input_)) {
        slide.text(box.at({value < 0 ? 0.75 : 0.25, 0.5}),
                   fmt::format("{}{:.1f}", value < 0 ? "−" : "", std::abs(value)),
                   {size_for(input_), colours::ink, anchors::middle});
      }
    }
  }

  void draw_indices(Slide& slide, const Box& column) const {
    for (int index = 0; index < length_; index += std::max(length_ / 16, 1)) {
      slide.text(column.cell(0, 1, index, length_).at(anchors::left) - Point(6, 0),
                 std::to_string(index), {Size::tiny, colours::dim, anchors::right});
    }
  }

  void show_table(Slide& slide) {
    const Box room =
        panel(slide, picture_area, "Each input, times an angle for each output", Source::measured)
            .inset(24, 24, 0, 0);
    const Box inputs{room.x, room.y, number_width, room.height};
    const Box outputs{room.right() - number_width, room.y, number_width, room.height};
    const Box table = room.square();
    show_inputs(slide, inputs);
    draw_indices(slide, inputs);
    draw_values(slide, outputs, trace_.output());
    for (const auto& [box, name] :
         {std::pair{inputs, "inputs"}, std::pair{outputs, "outputs"},
          std::pair{table, "a column for each input, a row for each output"}}) {
      slide.text(box.at(anchors::top) - Point(0, 4), name,
                 {Size::small, colours::dim, anchors::bottom});
    }
    if (const auto pointer = slide.dragged(room.inset(number_width + 2, 0, 0, 0))) {
      chosen_ = static_cast<int>(room.share(*pointer).y * length_);
    }
    for (int cell = 0; cell < length_ * length_; ++cell) {
      const auto [re, im] = fft::root_of_unity<float>(cell / length_ * (cell % length_), length_);
      const Box box = table.cell(cell % length_, length_, cell / length_, length_, 1);
      slide.fill(box, faded(phase_colour({re, im}), has_numbers(input_) ? 0.45F : 0.9F));
      if (has_numbers(input_)) {
        dial(slide, box.centre(), 0.36 * box.width, {re, im}, colours::ink);
      }
    }
    slide.outline(room.inset(table.x - room.x, 0, 0, 0).cell(0, 1, chosen_, length_), colours::gold,
                  3);
  }

  /// For each stage so far, the butterflies that the chosen value comes from.
  [[nodiscard]] std::vector<std::set<int>> ancestors() const {
    std::vector<std::set<int>> butterflies(radices_.size());
    std::set<int> values{chosen_};
    for (int number = column() - 1; number >= 0; --number) {
      const fft::Stage each = trace_.stages()[number];
      for (const int index : std::exchange(values, {})) {
        const int butterfly = writer_of(each, index);
        butterflies[number].insert(butterfly);
        for (int n = 0; n < each.radix; ++n) {
          values.insert(each.reads(butterfly)[n]);
        }
      }
    }
    return butterflies;
  }

  /// Of the chosen value.
  [[nodiscard]] int column() const { return std::min(chosen_column_, stage()); }

  void show_graph(Slide& slide) {
    const Box room = panel(slide, picture_area.inset(0, 0, 0, lower_height + gap),
                           "Values after each stage. A bar is a magnitude, and its colour a phase.",
                           Source::measured);
    const Graph graph(room.inset(24, 0, 0, 0), trace_.stages(), number_width,
                      has_numbers(input_) ? number_width : 40);
    show_inputs(slide, graph.column(0));
    draw_indices(slide, graph.column(0));
    for (int after = 1; after <= stage(); ++after) {
      if (const auto pointer = slide.dragged(graph.column(after))) {
        chosen_ = graph.index_at(*pointer);
        chosen_column_ = after == stage() ? latest_column : after;
      }
    }
    const std::vector<std::set<int>> traced = ancestors();
    graph.draw(slide, [&](int number, int butterfly) -> Graph::Pen {
      if (traced[number].contains(butterfly)) {
        return {colours::gold, true};
      }
      return {number < stage() ? faded(colours::blue, 0.55F) : colours::well, false};
    });
    for (int after = 1; after <= std::ssize(radices_); ++after) {
      if (after <= stage()) {
        draw_values(slide, graph.column(after), trace_.after(after));
        draw_twiddles(slide, graph, after - 1);
      } else {
        slide.outline(graph.column(after), colours::well);
      }
    }
    slide.outline(graph.value(column(), chosen_), colours::gold, 2.5);
    draw_butterfly(slide);
  }

  void draw_twiddles(Slide& slide, const Graph& graph, int number) const {
    const fft::Stage each = trace_.stages()[number];
    for (int input = 0; has_numbers(input_) && input < length_; ++input) {
      const int butterfly = input / each.radix;
      const int n = input % each.radix;
      if (n > 0) {
        dial(slide, graph.port(number, butterfly, fft::before_stage, n), length_ > 8 ? 11 : 14,
             trace_.twiddle(number, butterfly, n), colours::ink);
      }
    }
  }

  void draw_butterfly(Slide& slide) const {
    const int number = column() - 1;
    const fft::Stage each = trace_.stages()[number];
    const int butterfly = writer_of(each, chosen_);
    const Box room =
        panel(slide, picture_area.inset(0, picture_area.height - lower_height, 0, 0),
              fmt::format("The butterfly that makes value {}", chosen_), Source::measured);
    for (int row = 0; const char* name : {"reads", "value", "× twiddle", "writes", "value"}) {
      slide.text(room.cell(0, 1, row++, 5).at(anchors::left), name, {.colour = colours::dim});
    }
    if (each.radix == 2) {
      slide.paragraph(room.inset(0.56 * room.width, 4, 0, 0),
                      "With a and b as the values, and w as b's twiddle, it writes\n\na + w × b   "
                      "and   a − w × b",
                      Size::body, colours::dim);
    }
    for (int n = 0; n < each.radix; ++n) {
      const int from = each.reads(butterfly)[n];
      const int to = each.writes(butterfly)[n];
      for (int row = 0; const std::string& text :
                        {fmt::format("[{}]", from), complex_text(trace_.after(number)[from]),
                         complex_text(trace_.twiddle(number, butterfly, n)),
                         fmt::format("[{}]", to), complex_text(trace_.after(number + 1)[to])}) {
        slide.text(room.inset(76, 0, 0, 0).cell(n, std::max(each.radix, 4), row, 5).centre(), text,
                   {each.radix > 4 ? Size::tiny : Size::small,
                    row > 2 && to == chosen_ ? colours::gold : colours::ink, anchors::middle});
        ++row;
      }
    }
  }

  LengthChart lengths_;
  int length_ = 8;
  int radix_ = 2;
  std::vector<int> radices_{2};
  LineTrace trace_{radices_};
  Values input_;
  int chosen_ = 0;
  int chosen_column_ = latest_column;
};

}  // namespace

std::unique_ptr<Lesson> make_stages_lesson(const Machine& machine) {
  return std::make_unique<StagesLesson>(machine);
}

}  // namespace spindrift::learn
