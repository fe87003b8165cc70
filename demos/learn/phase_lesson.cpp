#include <fmt/core.h>

#include <array>
#include <numbers>
#include <numeric>

#include "demos/learn/lesson.hpp"
#include "demos/learn/slide/picture.hpp"
#include "demos/learn/slide/plots.hpp"

namespace spindrift::learn {
namespace {

constexpr int picture_side = 256;
constexpr int samples = 64;
constexpr int finer = 16;  // Points of a smooth curve to a sample, or to a bin.
constexpr double turn = 2 * std::numbers::pi;
constexpr double weak_tone = 24;
constexpr double weak_amplitude = 0.004;

enum Stage { swapping, leakage, aliasing, windows, stage_count };

/// Sums of cosines.
struct Window {
  const char* name;
  std::array<double, 3> terms;

  [[nodiscard]] double at(double sample) const {
    const double angle = turn * sample / samples;
    return terms[0] - terms[1] * std::cos(angle) + terms[2] * std::cos(2 * angle);
  }
};
constexpr std::array all_windows{Window{"None", {1, 0, 0}}, Window{"Hann", {0.5, 0.5, 0}},
                                 Window{"Blackman", {0.42, 0.5, 0.08}}};

struct Signal {
  double cycles;
  Window window = all_windows[0];
  double weak = 0;

  [[nodiscard]] double at(double sample) const {
    const double angle = turn * sample / samples;
    return window.at(sample) * (std::cos(cycles * angle) + weak * std::cos(weak_tone * angle));
  }
};

/// All but the darkest and the brightest hundredth.
Range bulk_of(Greys greys) {
  std::ranges::sort(greys);
  return {greys[greys.size() / 100], greys[greys.size() * 99 / 100]};
}

double decibels(double magnitude) { return 20 * std::log10(magnitude + 1e-9); }

class PhaseLesson final : public Lesson {
 public:
  explicit PhaseLesson(const Machine& machine)
      : cpu_(machine.cpu), plan_(cpu_, Direction::forward, {.shape = {samples * finer}}) {
    for (int which = 0;
         const Greys& greys : {chart_greys(picture_side), hills_greys(cpu_, picture_side)}) {
      originals_.at(which).set(greys, Shades::grey);
      spectra_.at(which) = transformed(cpu_, Direction::forward, {greys.begin(), greys.end()});
      magnitudes_.at(which).set(centred(log_magnitudes(spectra_.at(which))), Shades::rising,
                                {-0.3, 3});
      ++which;
    }
    mix();
  }

  [[nodiscard]] int stages() const override { return stage_count; }

  [[nodiscard]] Words words() const override {
    switch (stage()) {
      case swapping:
        return {"Swap the phases",
                "Each bin has a magnitude and a phase. The magnitude says how strong its wave is, "
                "and the phase where its crests lie.\n\nGive each picture the other's phases. The "
                "shapes go with the phases: an edge is where many crests agree."};
      case leakage:
        return {"Between two bins",
                "The transform takes its 64 samples to repeat for ever. A whole number of cycles "
                "joins up, and fills one bin and its partner.\n\nDrag the tone between two bins. "
                "Now the ends do not meet, and the jump leaks into every bin."};
      case aliasing:
        return {"Past Nyquist",
                "A cycle needs more than two samples, so 64 samples hold fewer than 32 cycles. "
                "That limit is Nyquist's.\n\nDrag the tone past it. The same dots now lie on a "
                "slower wave, and no transform can tell the two apart."};
      default:
        return {"Windows",
                "A second, weak tone is at 24 cycles. With no window, the strong tone's leakage "
                "buries it.\n\nA window fades the ends to zero, so that they meet. The leakage "
                "falls, and the price is a wider peak. Try each one."};
    }
  }

  void show(Slide& slide, Controls& controls) override {
    if (stage() == swapping) {
      show_pictures(slide, controls);
    } else {
      show_tone(slide, controls);
    }
  }

  [[nodiscard]] std::string challenge() const override {
    return "In stage 3, find a tone past Nyquist that has the same bins as 5 cycles.";
  }

  [[nodiscard]] Verdict check() const override {
    const std::vector<double> own = spectrum({cycles_[aliasing]});
    const std::vector<double> wanted = spectrum({5});
    const bool alike =
        std::ranges::equal(own, wanted, [](double a, double b) { return std::abs(a - b) < 1e-3; });
    if (!alike || cycles_[aliasing] < samples / 2.0) {
      return {false, "Tones fold back at 32, as in a mirror. How far from 32 is 5?"};
    }
    return {true, "59 and 5 add up to 64, so every one of their samples is the same."};
  }

 private:
  void mix() {
    for (const int which : {0, 1}) {
      Values mixed = spectra_.at(which);
      for (std::size_t bin = 0; bin < mixed.size(); ++bin) {
        const float towards = std::arg(spectra_.at(1 - which)[bin] * std::conj(mixed[bin]));
        mixed[bin] *= std::polar(1.0F, towards * static_cast<float>(swapped_ / 100));
      }
      const Greys result = real_parts(transformed(cpu_, Direction::inverse, mixed));
      mixes_.at(which).set(result, Shades::grey, bulk_of(result));
    }
  }

  void show_pictures(Slide& slide, Controls& controls) {
    if (controls.slider("Phases swapped", swapped_, {0, 100}, 5, "{:.0f}%")) {
      mix();
    }
    for (const int row : {0, 1}) {
      const char own = "AB"[row];
      const auto room = [&](int column, const std::string& title, std::optional<Source> source) {
        return panel(slide, picture_area.cell(column, 3, row, 2, gap), title, source);
      };
      originals_.at(row).draw(slide, room(0, fmt::format("Picture {}", own), std::nullopt));
      magnitudes_.at(row).draw(slide,
                               room(1, fmt::format("Magnitudes of {}", own), Source::measured));
      mixes_.at(row).draw(
          slide, room(2, fmt::format("Those, with phases of {}", "BA"[row]), Source::measured));
    }
  }

  /// Magnitudes, with a whole tone's as 1. Zeros after the samples give the points between bins.
  [[nodiscard]] std::vector<double> spectrum(const Signal& signal) const {
    Values line(samples * finer);
    for (int sample = 0; sample < samples; ++sample) {
      line[sample] = static_cast<float>(signal.at(sample));
    }
    plan_.run_in_place(std::span(line));
    std::vector<double> magnitudes(line.size());
    std::ranges::transform(line, magnitudes.begin(), [&](Value value) {
      return 2 * std::abs(value) / (samples * signal.window.terms[0]);
    });
    return magnitudes;
  }

  void show_tone(Slide& slide, Controls& controls) {
    double& cycles = cycles_.at(stage());
    const Range travel{1, stage() == aliasing ? samples - 1.0 : samples / 2.0 - 1};
    const double step = stage() == aliasing ? 0.5 : 0.1;
    controls.slider("Tone", cycles, travel, step, "{:.1f} cycles");
    if (stage() == windows) {
      controls.choice(window_, {all_windows[0].name, all_windows[1].name, all_windows[2].name});
    }
    const Box lower = panel(slide, picture_area.inset(0, 280 + gap, 0, 0),
                            "Its 64 bins, in decibels", Source::measured);
    const Axes bins{lower.inset(44, 26, 14, 38), {0, samples}, {-80, 5}};
    if (const auto pointer = slide.dragged(lower)) {
      cycles =
          std::clamp(step * std::round(bins.value(*pointer).x / step), travel.low, travel.high);
    }
    const Signal signal = stage() == windows
                              ? Signal{cycles, all_windows.at(window_), weak_amplitude}
                              : Signal{cycles};
    const std::vector<double> magnitudes = spectrum(signal);
    draw_signal(slide, signal);
    draw_bins(slide, bins, signal, magnitudes);

    std::vector<double> powers;
    for (int bin = 0; bin <= samples / 2; ++bin) {
      powers.push_back(std::norm(magnitudes[bin * finer]));
    }
    const auto peak = std::ranges::max_element(powers) - powers.begin();
    double leaked = 0;
    for (int bin = 0; bin < std::ssize(powers); ++bin) {
      leaked += std::abs(bin - peak) > 3 ? powers[bin] : 0;
    }
    controls.readout("Strongest bin", std::to_string(peak), Source::measured);
    controls.readout(
        "Power 4+ bins away",
        fmt::format("{:.3f}%", 100 * leaked / std::reduce(powers.begin(), powers.end())),
        Source::measured);
  }

  static void draw_signal(Slide& slide, const Signal& signal) {
    const bool folded = signal.cycles > samples / 2.0;
    const Box room =
        panel(slide, {picture_area.x, picture_area.y, picture_area.width, 280},
              folded ? "The tone, its 64 samples, and in blue the slower wave that they also fit"
                     : "The tone, and its 64 samples",
              Source::modelled);
    const Axes axes{room.inset(44, 4, 14, 20), {0, samples}, {-1.1, 1.1}};
    axes.grid(slide, {0, 16, 32, 48, 64}, {-1, 0, 1});
    const auto trace = [&](const Signal& traced, Colour colour, double width) {
      std::vector<Point> points;
      for (int point = 0; point <= samples * finer; ++point) {
        points.push_back(axes.at(1.0 * point / finer, traced.at(1.0 * point / finer)));
      }
      slide.curve(points, colour, width);
    };
    trace(signal, faded(colours::gold, folded ? 0.5F : 0.9F), 1.8);
    if (folded) {
      trace({samples - signal.cycles}, colours::blue, 2.5);
    }
    for (int sample = 0; sample < samples; ++sample) {
      slide.dot(axes.at(sample, signal.at(sample)), 4, colours::ink);
    }
  }

  static void draw_bins(Slide& slide, const Axes& axes, const Signal& signal,
                        const std::vector<double>& magnitudes) {
    axes.grid(slide, {0, 8, 16, 24, 32, 40, 48, 56, 64}, {-80, -60, -40, -20, 0});
    axes.name_x(slide, "bin: cycles in the 64 samples");
    std::vector<Point> between(magnitudes.size());
    for (int point = 0; point < samples * finer; ++point) {
      between[point] = axes.at(1.0 * point / finer, decibels(magnitudes[point]));
    }
    slide.curve(between, colours::rule, 1.2);
    for (int bin = 0; bin < samples; ++bin) {
      const Colour colour = bin > samples / 2 ? colours::dim : colours::blue;
      slide.line(axes.at(bin, axes.y.low), between[bin * finer], faded(colour, 0.7F), 3);
      slide.dot(between[bin * finer], 4, colour);
    }
    const Point nyquist = axes.at(samples / 2.0, axes.y.high);
    slide.dashes(nyquist, axes.at(samples / 2.0, axes.y.low), colours::red);
    slide.text(nyquist - Point(0, 12), "Nyquist", {Size::small, colours::red, anchors::bottom});
    if (signal.weak > 0) {
      slide.ring(axes.at(weak_tone, decibels(signal.weak)), 10, colours::green);
    }
    handle(slide, axes.at(signal.cycles, axes.y.high));
  }

  Device cpu_;
  ComplexPlan<float> plan_;
  std::array<Values, 2> spectra_;
  std::array<Picture, 2> originals_;
  std::array<Picture, 2> magnitudes_;
  std::array<Picture, 2> mixes_;
  double swapped_ = 100;
  std::array<double, stage_count> cycles_{0, 6.4, 54, 10.5};
  int window_ = 1;
};

}  // namespace

std::unique_ptr<Lesson> make_phase_lesson(const Machine& machine) {
  return std::make_unique<PhaseLesson>(machine);
}

}  // namespace spindrift::learn
