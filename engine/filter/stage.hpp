#pragma once

#include <memory>
#include <span>

#include "engine/filter/convolver.hpp"
#include "engine/filter/kernels/pointwise.hpp"

namespace spindrift::filter {

/// The work for one blueprint.
class Stage {
 public:
  virtual ~Stage() = default;

  /// The operations must have the stage's blueprint.
  virtual void tune(std::span<const Operation> operations, Boundary boundary) = 0;
  /// The two pictures may be the same. Pixels that are not finite are added to `replaced`.
  virtual void run(const Pixels& source, const Pixels& target, unsigned* replaced) = 0;
};

std::unique_ptr<Stage> make_stage(const Canvas& canvas, const Blueprint& blueprint, Codes codes);
std::unique_ptr<Stage> make_richardson_lucy(const Canvas& canvas, const Blueprint& blueprint);

/// A picture of the filtered channels as they are, in floats.
class FloatPicture {
 public:
  FloatPicture() = default;
  FloatPicture(const Canvas& canvas, int width, int height)
      : memory_(canvas.device, static_cast<std::size_t>(width) * height * canvas.channels),
        pixels_{memory_.address(), 0, width, height, code_for(canvas)} {}
  explicit FloatPicture(const Canvas& canvas) : FloatPicture(canvas, canvas.width, canvas.height) {}

  static PixelCode code_for(const Canvas& canvas) {
    return PixelCode::of(PixelCode::float32, canvas.channels, false, PixelCode::none, false);
  }

  [[nodiscard]] const Pixels& pixels() const { return pixels_; }
  [[nodiscard]] Floats floats() const {
    return {memory_.address(), pixels_.width, pixels_.code.channels()};
  }
  [[nodiscard]] DeviceView<float> view() const { return memory_.view(); }

 private:
  DeviceArray<float> memory_;
  Pixels pixels_{};
};

}  // namespace spindrift::filter
