#include "demos/learn/length_chart.hpp"

#include <fmt/core.h>

#include <numeric>

#include "demos/learn/slide/plots.hpp"
#include "demos/learn/trace/gpu_runs.hpp"
#include "fft/twiddles.hpp"
#include "spindrift/plan.hpp"

namespace spindrift::learn {
namespace {

constexpr int shortest = 630;
constexpr int lengths = 21;

std::vector<int> prime_factors(int length) {
  std::vector<int> factors;
  for (int factor = 2; length > 1; ++factor) {
    for (; length % factor == 0; length /= factor) {
      factors.push_back(factor);
    }
  }
  return factors;
}

/// A stage of radix p has N / p butterflies of p x p products each.
double products_of(int length) {
  const std::vector<int> factors = prime_factors(length);
  return length * std::reduce(factors.begin(), factors.end(), 0.0);
}

/// Microseconds for a line of each length.
std::vector<double> time_lengths(const Device& cpu) {
  constexpr std::size_t batch = 32;
  std::vector<double> times;
  for (std::size_t length = shortest; length < shortest + lengths; ++length) {
    const ComplexPlan<float> plan(cpu, Direction::forward, {.shape = {length}, .batch = batch});
    Values lines(batch * length);
    times.push_back(best_time(cpu, [&] { plan.run_in_place(std::span(lines)); }) / batch);
  }
  return times;
}

}  // namespace

void LengthChart::draw_chart(Slide& slide, const Box& room, const std::vector<double>& values,
                             const char* format) {
  const Box plot = room.inset(6, 22, 6, 20);
  if (const auto pointer = slide.dragged(room)) {
    length_ = shortest + static_cast<int>(plot.share(*pointer).x * lengths);
  }
  const double most = std::ranges::max(values);
  for (int place = 0; place < lengths; ++place) {
    const int length = shortest + place;
    const Box column = plot.cell(place, lengths, 0, 1, 6);
    const Box bar = column.inset(0, column.height * (1 - values[place] / most), 0, 0);
    const Colour plain =
        fft::is_made_of(length, fft::cpu::largest_radix) ? colours::blue : colours::rule;
    slide.fill(bar, length == length_ ? colours::gold : plain, 2);
    slide.text(column.at(anchors::bottom) + Point(0, 4), std::to_string(length),
               {Size::small, length == length_ ? colours::gold : colours::dim, anchors::top});
    slide.text(bar.at(anchors::top) - Point(0, 3), fmt::format(fmt::runtime(format), values[place]),
               {Size::tiny, colours::ink, anchors::bottom});
  }
}

void LengthChart::show(Slide& slide, Controls& controls) {
  controls.slider("Length", length_, {shortest, shortest + lengths - 1});
  std::vector<double> products;
  for (int length = shortest; length < shortest + lengths; ++length) {
    products.push_back(products_of(length) / 1000);
  }
  draw_chart(slide,
             panel(slide, picture_area.cell(0, 1, 0, 2, gap),
                   "Thousands of products, with a stage for each prime factor", Source::modelled),
             products, "{:.0f}");
  const Box lower =
      panel(slide, picture_area.cell(0, 1, 1, 2, gap),
            "Microseconds for a line on this CPU. Blue lengths have small factors only.",
            Source::measured);
  const auto& outcome = times_.get(0, [cpu = cpu_] { return time_lengths(cpu); });
  if (const auto* times = result_or_note(slide, lower, outcome)) {
    draw_chart(slide, lower, *times, "{:.1f}");
  }
  const std::vector<int> radices = fft::choose_radices(length_, fft::cpu::largest_radix);
  controls.readout("Largest factor", std::to_string(prime_factors(length_).back()),
                   Source::modelled);
  controls.readout("The CPU's plan", radices.empty() ? "Bluestein" : product_text(radices),
                   Source::modelled);
}

}  // namespace spindrift::learn
