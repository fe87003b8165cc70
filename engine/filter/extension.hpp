#pragma once

#include "engine/filter/blueprint.hpp"
#include "engine/filter/kernels/passes.hpp"
#include "spindrift/memory.hpp"

namespace spindrift::filter {

/// The pixel of a picture of `size` that stands at `position` once it is extended; -1 for a zero.
int source_of(int position, int size, Boundary boundary);

/// Its `data` is null.
Spectra shape_of_spectra(const Canvas& canvas, const Blueprint& blueprint);

/// Tables that tell the passes where the picture lies in the padded transform, and what surrounds
/// it.
class Extension {
 public:
  /// With `keeps_margins` the output is the picture and the blueprint's margins around it.
  Extension(const Canvas& canvas, const Blueprint& blueprint, bool keeps_margins);

  /// Allocates nothing on the device.
  void set_boundary(Boundary boundary);

  [[nodiscard]] const RowTap* taps() const { return taps_.address(); }
  [[nodiscard]] const unsigned* rows() const { return rows_.address(); }
  /// The x of the transform's first point, in the input and in the output.
  [[nodiscard]] int input_origin() const { return origin_; }
  [[nodiscard]] int output_origin() const { return origin_ + margin_x_; }

 private:
  Canvas canvas_;
  Spectra spectra_;
  int margin_x_;
  int margin_y_;
  int origin_ = 0;
  std::optional<Boundary> boundary_;
  DeviceArray<RowTap> taps_;
  DeviceArray<unsigned> rows_;
};

}  // namespace spindrift::filter
