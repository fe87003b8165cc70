#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <numbers>

#include "demos/learn/lesson.hpp"
#include "demos/learn/slide/picture.hpp"
#include "demos/learn/slide/plots.hpp"
#include "spindrift/sea.hpp"
#include "spindrift/spectrum.hpp"

namespace spindrift::learn {
namespace {

using Bin = glm::ivec2;  // Crests across the tile, and down it.

constexpr int side = 128;
constexpr int reach = 16;  // Of the bins that are shown.
constexpr int shown_bins = 2 * reach + 1;
constexpr double tile_metres = 200;
constexpr double steepening = 6;
constexpr double turn = 2 * std::numbers::pi;

enum Stage { one_bin, many_bins, no_symmetry, stage_count };

int cell_of(Bin bin) { return (bin.y & (side - 1)) * side + (bin.x & (side - 1)); }

SeaSettings sea_settings() { return {.resolution = side, .tiles = {tile_metres}}; }

double largest(const Greys& values) {
  const auto [low, high] = std::ranges::minmax(values);
  return std::max(std::abs(low), std::abs(high));
}

/// The heights in perspective, from the far edge to the near one.
void draw_surface(Slide& slide, const Box& room, const Greys& heights) {
  const auto height = [&](int x, int z) { return steepening * heights[cell_of({x, z})]; };
  const glm::dvec3 sun = glm::normalize(glm::dvec3(-0.5, 0.55, -0.65));
  std::vector<Point> points;
  std::vector<Colour> shades;
  for (int far = 0; far < side; ++far) {
    points.clear();
    shades.clear();
    for (int rung = 0; rung < 2 * (side + 1); ++rung) {
      const int x = rung / 2;
      const int z = far + rung % 2;
      const double nearness = 1 / (1.6 - 0.6 * z / side);
      const Point place = room.at({0.5 + (1.0 * x / side - 0.5) * nearness, 2.0 * nearness - 1.14});
      const double rise = height(x, z) * nearness * 0.7 * room.width / tile_metres;
      points.emplace_back(place.x, std::clamp(place.y - rise, room.y, room.bottom()));
      const glm::dvec3 normal(height(x - 1, z) - height(x + 1, z), 2 * tile_metres / side,
                              height(x, z - 1) - height(x, z + 1));
      shades.push_back(shade(Shades::rising, 0.2 + 0.42 * glm::dot(glm::normalize(normal), sun) +
                                                 0.012 * height(x, z)));
    }
    slide.strip(points, shades);
  }
}

class WavesLesson final : public Lesson {
 public:
  explicit WavesLesson(const Machine& machine)
      : plan_(machine.cpu, Direction::inverse,
              {.shape = {side, side}, .scaling = Scaling::forward}),
        dispersion_(sea_settings()),
        sea_(Sea(machine.cpu, sea_settings()).amplitudes()) {
    for (int cell = 0; cell < shown_bins * shown_bins; ++cell) {
      strongest_.emplace_back(cell % shown_bins - reach, cell / shown_bins - reach);
    }
    std::ranges::sort(strongest_, std::greater(),
                      [&](Bin bin) { return std::norm(sea_[cell_of(bin)]); });
  }

  [[nodiscard]] int stages() const override { return stage_count; }

  [[nodiscard]] Words words() const override {
    if (stage() == one_bin) {
      return {"One bin",
              "A spectrum is a table of waves. Drag the gold bin: its place says how many crests "
              "cross the tile, left to right and top to bottom.\n\nFar from the centre, waves are "
              "short. The ringed bin opposite is its partner."};
    }
    if (stage() == many_bins) {
      return {
          "An ocean",
          "The inverse transform adds up one wave for each bin. Add the strongest bins of a "
          "wind sea, and the grating turns into water.\n\nTo move it, each bin's phase turns at "
          "the rate of its own wavelength."};
    }
    return {"Symmetry",
            "One bin alone is a spiral: a cosine plus i times a sine. Its partner, the conjugate, "
            "spirals the other way, and the sines cancel.\n\nWeaken the partner, and an imaginary "
            "part is left over. No water can do that."};
  }

  void update(double seconds) override { seconds_ = seconds; }

  void show(Slide& slide, Controls& controls) override {
    controls.slider("Amplitude of your wave", amplitudes_.at(stage()), {0.05, 1}, 0.05, "{:.2f} m");
    if (stage() == many_bins) {
      controls.stops("Bins added", added_, {0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024});
    } else if (stage() == no_symmetry) {
      controls.slider("Strength of the partner", partner_, {0, 100}, 5, "{:.0f}%");
    }
    const Box top{picture_area.x, picture_area.y, picture_area.width, 316};
    const Box bins = panel(slide, top.cell(0, 3, 0, 1, gap), "Spectrum", std::nullopt).square();
    if (const auto pointer = slide.dragged(bins)) {
      bin_ = Bin(bins.share(*pointer) * double{shown_bins}) - reach;
    }
    transform();
    draw_spectrum(slide, bins);
    real_picture_.draw(slide,
                       panel(slide, top.cell(1, 3, 0, 1, gap), "Real part", Source::measured));
    const Box imaginary = imaginary_picture_.draw(
        slide, panel(slide, top.cell(2, 3, 0, 1, gap), "Imaginary part", Source::measured));
    if (is_real()) {
      slide.text(imaginary.centre(), "zero everywhere",
                 {Size::body, colours::dim, anchors::middle});
    }
    draw_surface(slide,
                 panel(slide, picture_area.inset(0, top.height + gap, 0, 0),
                       fmt::format("The real part as water: {:g} m wide, heights × {:g}",
                                   tile_metres, steepening),
                       Source::measured),
                 real_);

    controls.readout("Crests",
                     fmt::format("{} across, {} down", std::abs(bin_.x), std::abs(bin_.y)),
                     Source::modelled);
    controls.readout("Wavelength",
                     bin_ == Bin(0) ? "endless" : fmt::format("{:.1f} m", wavelength(bin_)),
                     Source::modelled);
    controls.readout("Largest imaginary", fmt::format("{:.2f} m", largest(imaginary_)),
                     Source::measured);
  }

  [[nodiscard]] std::string challenge() const override {
    return "Make one real wave with 3 crests across the tile and 2 down it.";
  }

  [[nodiscard]] Verdict check() const override {
    if (glm::abs(bin_) != Bin(3, 2)) {
      return {false, "Count the bins from the centre: sideways for crests across."};
    }
    if (added() > 0 || !is_real()) {
      return {false, "That is the bin. But it needs its whole partner, and no others."};
    }
    return {true, "A bin's place is its count of crests. Four places give this count."};
  }

 private:
  [[nodiscard]] int added() const { return stage() == many_bins ? added_ : 0; }
  [[nodiscard]] bool is_real() const { return largest(imaginary_) < 1e-4; }
  static double wavelength(Bin bin) { return tile_metres / glm::length(Point(bin)); }

  void add_wave(Bin bin, Value amplitude, double partner) {
    const double hertz = bin == Bin(0) ? 0 : dispersion_.hertz(turn / wavelength(bin));
    const Value now = amplitude * Value(std::polar(1.0, -turn * hertz * seconds_));
    spectrum_[cell_of(bin)] += now;
    spectrum_[cell_of(-bin)] += std::conj(now) * static_cast<float>(partner);
  }

  void transform() {
    std::ranges::fill(spectrum_, 0);
    add_wave(bin_, static_cast<float>(amplitudes_.at(stage()) / 2),
             stage() == no_symmetry ? partner_ / 100 : 1);
    for (const Bin bin : std::span(strongest_).first(added())) {
      add_wave(bin, sea_[cell_of(bin)], 1);
    }
    Values field(spectrum_.size());
    plan_.run(std::span<const Value>(spectrum_), field);
    real_ = real_parts(field);
    std::ranges::transform(field, imaginary_.begin(), [](Value value) { return value.imag(); });
    const double most = stage() == many_bins ? 1.3 : 1;
    real_picture_.set(real_, Shades::with_sign, {-most, most});
    imaginary_picture_.set(imaginary_, Shades::with_sign, {-most, most});
  }

  void draw_spectrum(Slide& slide, const Box& room) const {
    const auto box_of = [&](Bin bin) {
      return room.cell(bin.x + reach, shown_bins, bin.y + reach, shown_bins);
    };
    for (const Bin bin : strongest_) {
      const double size = std::abs(spectrum_[cell_of(bin)]);
      const Colour empty = bin.x == 0 || bin.y == 0 ? colours::rule : colours::well;
      slide.fill(box_of(bin).inset(0.5),
                 size > 0 ? shade(Shades::rising, 0.25 + 2 * std::sqrt(size)) : empty);
    }
    slide.ring(box_of(-bin_).centre(), 9, colours::blue);
    slide.dot(box_of(bin_).centre(), 5, colours::gold);
    handle(slide, box_of(bin_).centre());
  }

  ComplexPlan<float> plan_;
  SeaSpectrum dispersion_;
  Values sea_;
  std::vector<Bin> strongest_;
  Bin bin_{5, 1};
  std::array<double, stage_count> amplitudes_{0.8, 0.15, 1};
  int added_ = 512;
  double partner_ = 20;
  double seconds_ = 0;
  Values spectrum_ = Values(side * side);
  Greys real_;
  Greys imaginary_ = Greys(side * side);
  Picture real_picture_;
  Picture imaginary_picture_;
};

}  // namespace

std::unique_ptr<Lesson> make_waves_lesson(const Machine& machine) {
  return std::make_unique<WavesLesson>(machine);
}

}  // namespace spindrift::learn
