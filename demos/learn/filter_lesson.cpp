#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <array>
#include <numbers>
#include <utility>

#include "demos/learn/lesson.hpp"
#include "demos/learn/slide/picture.hpp"
#include "demos/learn/slide/plots.hpp"
#include "spindrift/filter.hpp"

namespace spindrift::learn {
namespace {

constexpr int side = 256;
constexpr int kernel_side = 64;
constexpr glm::ivec2 stripe_bin{33, 22};
constexpr double notch_radius = 0.025;
constexpr double blur_sigma = 10;
constexpr Range cutoffs{0.03, 0.25};

enum Stage { mask_and_kernel, ringing, stripes, wrap_around, stage_count };

/// The square of `length` from (`first`, `first`) on, with black beyond the picture.
Greys cropped(const Greys& picture, int picture_side, int first, int length) {
  Greys part(length * length);
  const int kept = std::min(length, picture_side - first);
  for (int y = 0; y < kept; ++y) {
    std::copy_n(&picture[(first + y) * picture_side + first], kept, &part[y * length]);
  }
  return part;
}

Greys with_stripes(Greys picture) {
  for (int cell = 0; cell < side * side; ++cell) {
    // Off the bin, so that its leakage draws a cross that shows from the back of a room.
    const double steps = glm::dot(Point(stripe_bin) + 0.3, Point(cell % side, cell / side));
    picture[cell] += static_cast<float>(0.15 * std::cos(2 * std::numbers::pi * steps / side));
  }
  return picture;
}

class FilterLesson final : public Lesson {
 public:
  explicit FilterLesson(const Machine& machine)
      : cpu_(machine.cpu),
        chart_(chart_greys(side)),
        hills_(hills_greys(cpu_, side)),
        striped_(with_stripes(hills_)) {}

  [[nodiscard]] int stages() const override { return stage_count; }

  [[nodiscard]] Words words() const override {
    switch (stage()) {
      case mask_and_kernel:
        return {"Mask and kernel",
                "To blur, multiply the spectrum by a mask that keeps the slow waves. That is the "
                "same as replacing each pixel by a copy of the kernel.\n\nThe kernel is the mask's "
                "transform. Drag the ring: as one narrows, the other widens."};
      case ringing:
        return {
            "Ringing",
            "A mask with a hard edge seems the cleanest cut. But its kernel has rings that go "
            "below zero, shown in blue.\n\nEach edge in the picture then gets echoes. Lower the "
            "order to soften the mask, and they fade."};
      case stripes:
        return {"Remove stripes",
                "The stripes are all over the picture. In the spectrum they are just two bright "
                "points, a bin and its partner.\n\nA notch multiplies one small spot by zero, and "
                "its mirror image too. Drag it around, and see what each place holds."};
      default:
        return {"Wrap-around",
                "To the transform, the top of a picture touches its bottom. So a blur carries the "
                "bright sky into the dark ground.\n\nPad the picture with black, until the kernel "
                "no longer reaches across the seam."};
    }
  }

  void show(Slide& slide, Controls& controls) override {
    bool changed = std::exchange(shown_stage_, stage()) != stage();
    if (stage() == wrap_around) {
      changed |= controls.slider("Padding", padding_, {0, 48}, 4, "{:.0f} pixels");
    } else if (stage() != stripes) {
      changed |= controls.slider("Cut-off", cutoff_, cutoffs, 0.005, "{:.3f} cycles a pixel");
      changed |=
          stage() == ringing && controls.slider("Order: the edge's hardness", order_, {1, 32});
    }
    const Box mask = room(slide, 1, 0, titles()[1]).square();
    if (const auto pointer = slide.dragged(mask); pointer && stage() != wrap_around) {
      const Point frequency = mask.share(*pointer) - 0.5;
      if (stage() == stripes) {
        notch_ = frequency;
      } else {
        cutoff_ = std::clamp(glm::length(frequency), cutoffs.low, cutoffs.high);
      }
      changed = true;
    }
    if (changed) {
      stage() == wrap_around ? pad_and_blur() : multiply();
    }

    for (int place = 0; place < 6; ++place) {
      pictures_.at(place).draw(
          slide, place == 1 ? mask : room(slide, place % 3, place / 3, titles().at(place)));
    }
    if (stage() == stripes) {
      slide.ring(mask.at(0.5 - notch_), 11, colours::blue);
      handle(slide, mask.at(0.5 + notch_), 11);
      controls.readout("Stripes left", fmt::format("{:.0f}%", 100 * stripes_left_),
                       Source::measured);
    } else if (stage() == wrap_around) {
      controls.readout("Most that wraps", fmt::format("{:.1f}% of white", 100 * fault_),
                       Source::measured);
    } else {
      handle(slide, mask.centre(), cutoff_ * mask.width);
      controls.readout("Overshoot at an edge", fmt::format("{:.1f}%", 100 * fault_),
                       Source::measured);
    }
  }

  [[nodiscard]] std::string challenge() const override {
    return "In stage 3, remove nine tenths of the stripes.";
  }

  [[nodiscard]] Verdict check() const override {
    if (stripes_left_ > 0.1) {
      return {false, "Look across the stripes. Their bin lies that way from the centre."};
    }
    return {true, "Two small spots held all the stripes, and almost none of the hills."};
  }

 private:
  static Box room(Slide& slide, int column, int row, const char* title) {
    return panel(slide, picture_area.cell(column, 3, row, 2, gap), title,
                 column + row == 0 ? std::nullopt : std::optional(Source::measured));
  }

  [[nodiscard]] std::array<const char*, 6> titles() const {
    if (stage() == wrap_around) {
      return {"Padded, and repeated", "Blurred",          "Cropped again", "Kernel",
              "With black all round", "What wrapped, × 3"};
    }
    if (stage() == stripes) {
      return {"Picture", "Its spectrum",   "× the mask",
              "Result",  "= its spectrum", "Removed, brightened"};
    }
    return {"Picture", "Its spectrum",   "× the mask",
            "Result",  "= its spectrum", "Kernel, enlarged × 4"};
  }

  [[nodiscard]] Greys filtered(const Greys& picture, int length, const Operation& operation,
                               Boundary boundary = Boundary::wrap) const {
    const FilterEnd end{{.channels = 1}};
    Greys result(picture.size());
    Filter(cpu_, {.width = length, .height = length, .input = end, .output = end},
           {{operation}, boundary})
        .run(picture, result);
    return result;
  }

  [[nodiscard]] Values spectrum_of(const Greys& picture) const {
    return transformed(cpu_, Direction::forward, {picture.begin(), picture.end()});
  }

  /// What becomes of one white pixel in the corner.
  [[nodiscard]] Greys kernel_of(const Operation& operation) const {
    Greys point(side * side);
    point.front() = 1;
    return filtered(point, side, operation);
  }

  void set_kernel(int place, const Greys& kernel, int length) {
    Greys middle = cropped(centred(kernel), side, (side - length) / 2, length);
    for (float& value : middle) {
      // The root shows the faint rings.
      value = std::copysign(std::sqrt(std::abs(value / kernel.front())), value);
    }
    pictures_.at(place).set(middle, Shades::with_sign, {-1, 1});
  }

  [[nodiscard]] Operation chosen_operation() const {
    if (stage() == stripes) {
      return Notch{notch_.x, notch_.y, notch_radius, 3};
    }
    if (stage() == ringing) {
      return Lowpass{cutoff_, order_};
    }
    // As with the low pass, the gain at the cut-off is a half.
    return Gaussian{std::sqrt(std::numbers::ln2 / 2) / (std::numbers::pi * cutoff_)};
  }

  void multiply() {
    const Greys& picture = stage() == stripes ? striped_ : chart_;
    const Operation operation = chosen_operation();
    const Greys result = filtered(picture, side, operation);
    const Greys kernel = kernel_of(operation);
    const Values before = spectrum_of(picture);
    const Values after = spectrum_of(result);
    pictures_[0].set(picture, Shades::grey);
    const Range decades = stage() == stripes ? Range{-0.5, 2.8} : Range{0.3, 3.6};
    pictures_[1].set(centred(log_magnitudes(before)), Shades::rising, decades);
    pictures_[2].set(centred(real_parts(spectrum_of(kernel))), Shades::grey);
    pictures_[3].set(result, Shades::grey);
    pictures_[4].set(centred(log_magnitudes(after)), Shades::rising, decades);
    if (stage() == stripes) {
      const Greys removed = difference(picture, result);
      const double most = std::max(std::ranges::max(removed), 0.01F);
      pictures_[5].set(removed, Shades::with_sign, {-most, most});
      const int cell = stripe_bin.y * side + stripe_bin.x;
      stripes_left_ = std::abs(after[cell] / before[cell]);
    } else {
      set_kernel(5, kernel, kernel_side);
      Greys edge(side * side);
      std::fill_n(edge.begin(), edge.size() / 2, 1);
      fault_ = std::max(std::ranges::max(filtered(edge, side, operation)) - 1, 0.0F);
    }
  }

  void pad_and_blur() {
    const int length = side + static_cast<int>(padding_);
    const Greys padded = cropped(hills_, side, 0, length);
    const Greys blurred = filtered(padded, length, Gaussian{blur_sigma});
    const Greys result = cropped(blurred, length, 0, side);
    const Greys right = filtered(hills_, side, Gaussian{blur_sigma}, Boundary::zero);
    const Greys wrapped = difference(result, right);
    Greys repeated(4 * padded.size());
    for (int cell = 0; cell < std::ssize(repeated); ++cell) {
      repeated[cell] = padded[cell / (2 * length) % length * length + cell % length];
    }
    pictures_[0].set(repeated, Shades::grey);
    pictures_[1].set(blurred, Shades::grey);
    pictures_[2].set(result, Shades::grey);
    set_kernel(3, kernel_of(Gaussian{blur_sigma}), side);
    pictures_[4].set(right, Shades::grey);
    pictures_[5].set(wrapped, Shades::with_sign, {-1.0 / 3, 1.0 / 3});
    fault_ = std::ranges::max(wrapped);
  }

  static Greys difference(Greys from, const Greys& taken) {
    std::ranges::transform(from, taken, from.begin(), std::minus());
    return from;
  }

  Device cpu_;
  Greys chart_;
  Greys hills_;
  Greys striped_;
  std::array<Picture, 6> pictures_;
  int shown_stage_ = -1;
  double cutoff_ = 0.08;
  int order_ = 32;
  Point notch_{0.05, -0.09};
  double padding_ = 0;
  double stripes_left_ = 1;
  double fault_ = 0;  // An overshoot, or what wrapped.
};

}  // namespace

std::unique_ptr<Lesson> make_filter_lesson(const Machine& machine) {
  return std::make_unique<FilterLesson>(machine);
}

}  // namespace spindrift::learn
