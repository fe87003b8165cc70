#pragma once

#include <cstddef>

namespace spindrift::fft {

/// Where one side of a transform lies, in its own elements.
struct ArrayLayout {
  bool real;
  int width;  ///< Elements in a row.
  int row_stride;
  int batch_stride;

  [[nodiscard]] int words() const { return real ? 1 : 2; }
  bool operator==(const ArrayLayout&) const = default;
};

/// A plan's options, checked and with the defaults filled in. Every shape is taken as 3D.
struct Problem {
  int depth;
  int height;
  int width;  ///< Of the real side, if there is one.
  int batch;
  bool inverse;
  int scalar_bytes;
  double scale;
  ArrayLayout input;
  ArrayLayout output;

  [[nodiscard]] int rows() const { return depth * height; }
  /// Elements from the first to the last of a side.
  [[nodiscard]] std::size_t extent(const ArrayLayout& side) const;
  [[nodiscard]] std::size_t element_bytes(const ArrayLayout& side) const;
  [[nodiscard]] ArrayLayout packed(const ArrayLayout& side) const;
};

/// A planned Problem on one back end. One thread at a time.
class Transform {
 public:
  virtual ~Transform() = default;
  /// Device addresses, aligned to a scalar. They are equal or their ranges do not overlap.
  virtual void run(const void* input, void* output) = 0;
};

}  // namespace spindrift::fft
