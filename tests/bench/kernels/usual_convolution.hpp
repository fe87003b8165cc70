#pragma once

#include "fft/kernels/hooks.hpp"
#include "fft/kernels/sink.hpp"

// The usual way to convolve with a library: copy the colours into padded planes, transform them,
// multiply, transform back, and crop. These are the steps around the transforms.

namespace spindrift::bench {

inline constexpr int colours = 3;

struct Planes {
  float* values;
  int pitch;
  int rows;

  SPINDRIFT_INLINE float& at(int colour, int x, int y) const {
    return values[(colour * rows + y) * pitch + x];
  }
};

/// Over the picture if the padding is still zero, else over the planes.
struct Pad {
  const fft::Texel<float>* picture;
  int width;
  int height;
  Planes planes;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const fft::Texel<float> pixel =
        cell.x < width && cell.y < height ? picture[cell.y * width + cell.x] : fft::Texel<float>{};
    SPINDRIFT_UNROLL
    for (int colour = 0; colour < colours; ++colour) {
      planes.at(colour, cell.x, cell.y) = pixel[colour];
    }
  }
};

/// Over (pair of bins, 1, colour).
struct Multiply {
  using Pair = fft::Pack<fft::Complex<float>, 2>;

  Pair* spectra;
  const Pair* kernels;
  int pairs;  ///< For each colour.

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const Pair spectrum = spectra[cell.z * pairs + cell.x];
    const Pair kernel = kernels[cell.z * pairs + cell.x];
    spectra[cell.z * pairs + cell.x] = {spectrum[0] * kernel[0], spectrum[1] * kernel[1]};
  }
};

/// Over the picture.
struct Crop {
  Planes planes;
  fft::Texel<float>* picture;
  int width;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    picture[cell.y * width + cell.x] = {planes.at(0, cell.x, cell.y), planes.at(1, cell.x, cell.y),
                                        planes.at(2, cell.x, cell.y), 1};
  }
};

}  // namespace spindrift::bench
