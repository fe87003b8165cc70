#include "engine/filter/extension.hpp"

#include <algorithm>
#include <vector>

#include "fft/executor.hpp"
#include "fft/twiddles.hpp"

namespace spindrift::filter {

int source_of(int position, int size, Boundary boundary) {
  const auto within = [&](int period) { return (position % period + period) % period; };
  switch (boundary) {
    case Boundary::mirror:
      return std::min(within(2 * size), 2 * size - 1 - within(2 * size));
    case Boundary::clamp:
      return std::clamp(position, 0, size - 1);
    case Boundary::wrap:
      return within(size);
    default:
      return position >= 0 && position < size ? position : -1;
  }
}

Spectra shape_of_spectra(const Canvas& canvas, const Blueprint& blueprint) {
  const int lanes = canvas.device.executor()->lanes();
  // Rows start on a GPU's cache lines.
  return {
      nullptr, fft::whole_groups(blueprint.x.length / 2, std::max(lanes, 8)),
      fft::whole_groups(canvas.height + 2 * blueprint.margin_y, lanes) + fft::line_group(lanes)};
}

Extension::Extension(const Canvas& canvas, const Blueprint& blueprint, bool keeps_margins)
    : canvas_(canvas),
      spectra_(shape_of_spectra(canvas, blueprint)),
      margin_x_(keeps_margins ? blueprint.margin_x : 0),
      margin_y_(keeps_margins ? blueprint.margin_y : 0),
      taps_(canvas.device, blueprint.x.length / 2),
      rows_(canvas.device, blueprint.y.length) {}

void Extension::set_boundary(Boundary boundary) {
  if (boundary == boundary_) {
    return;
  }
  const int half = static_cast<int>(taps_.size());
  origin_ = boundary == Boundary::zero ? -margin_x_ : -(2 * half - canvas_.width) / 2;
  std::vector<RowTap> taps;
  taps.reserve(half);
  for (int j = 0; j < half; ++j) {
    taps.push_back({conjugate(fft::root_of_unity<float>(j, 4 * half)),
                    {source_of(origin_ + j, canvas_.width, boundary),
                     source_of(origin_ + j + half, canvas_.width, boundary)}});
  }

  // The output's rows come first. Half of the padding follows them, and the rest leads round to
  // them.
  const int length = static_cast<int>(rows_.size());
  const int turn = (length + canvas_.height + 2 * margin_y_) / 2;
  std::vector<unsigned> rows;
  rows.reserve(length);
  for (int index = 0; index < length; ++index) {
    const int row =
        source_of(index - margin_y_ - (index < turn ? 0 : length), canvas_.height, boundary);
    rows.push_back(
        spectra_.row_offset(row < 0 ? spectra_.rows - 1 : row, canvas_.device.executor()->lanes()));
  }
  upload(canvas_.device, taps, taps_.view());
  upload(canvas_.device, rows, rows_.view());
  boundary_ = boundary;
}

}  // namespace spindrift::filter
