#pragma once

#include <filesystem>

#include "demos/fft/array_transform.hpp"

// Pictures as the input and the output of a transform: (H, W) if grey, else (3, H, W).

namespace spindrift::demo {

class PicturePlanes {
 public:
  /// Linear light times alpha. With `raw`, the file's own numbers, and a plane for each channel.
  PicturePlanes(const std::filesystem::path& path, bool raw);

  [[nodiscard]] const io::Shape& shape() const { return shape_; }
  /// A ReadArray.
  void read(Numbers rows, std::size_t row_length) const;

 private:
  io::Shape shape_;
  std::size_t channels_;
  std::vector<std::byte> pixels_;
};

/// Writes a whole spectrum as its centred log magnitude, and the result of an inverse transform as
/// the picture that it is. Throws now if the file or a result of this shape will not do.
WriteArray picture_sink(const std::filesystem::path& path, const io::Shape& result,
                        const TransformChoice& choice, bool raw);

}  // namespace spindrift::demo
