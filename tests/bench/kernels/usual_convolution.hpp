#pragma once

#include "demos/learn/kernels/access.hpp"

// The usual way to convolve with a library: copy the colours into padded planes, transform them,
// multiply, transform back, and crop. These are the steps around the transforms, as kernels and as
// cuFFT's callbacks.

namespace spindrift::bench {

inline constexpr int colours = 3;

struct Planes {
  float* values;
  int pitch;
  int rows;

  SPINDRIFT_INLINE float* at(int colour, int x, int y) const {
    return values + (colour * rows + y) * pitch + x;
  }
  /// From a count of values to (x, y, colour).
  SPINDRIFT_INLINE Cell place(unsigned count) const {
    const unsigned row = count / pitch;
    return {static_cast<int>(count % pitch), static_cast<int>(row % rows),
            static_cast<int>(row / rows)};
  }
};

struct Picture {
  Texel<float>* pixels;
  int width;
  int height;

  SPINDRIFT_INLINE bool has(Cell cell) const { return cell.x < width && cell.y < height; }
  SPINDRIFT_INLINE Texel<float>* at(Cell cell) const { return pixels + cell.y * width + cell.x; }
};

/// Over the picture if the padding is still zero. Else, on a GPU only, over the planes.
struct Pad {
  Picture picture;
  Planes planes;

  template <class V = float>
  SPINDRIFT_INLINE void operator()(Cell cell) const {
    const Texel<V> pixel =
        picture.has(cell) ? Access<V>::load(picture.at(cell)) : Texel<V>{0.0F, 0.0F, 0.0F, 0.0F};
    SPINDRIFT_UNROLL
    for (int colour = 0; colour < colours; ++colour) {
      Access<V>::store(planes.at(colour, cell.x, cell.y), pixel[colour]);
    }
  }

#ifdef __CUDACC_RTC__
  SPINDRIFT_INLINE float load(unsigned offset) const {
    const Cell place = planes.place(offset);
    return picture.has(place) ? __ldg(picture.at(place)->items + place.z) : 0;
  }
#endif
};

/// Over pairs of bins, in rows of `width` or in one row.
struct Multiply {
  Complex<float>* spectra;
  const Complex<float>* kernels;
  int width;

  template <class V = float>
  SPINDRIFT_INLINE void operator()(Cell cell) const {
    const int pair = cell.y * width + cell.x;
    Texel<float>* place = reinterpret_cast<Texel<float>*>(spectra) + pair;
    const Texel<V> a = Access<V>::load(place);
    const Texel<V> b = Access<V>::load(reinterpret_cast<const Texel<float>*>(kernels) + pair);
    const Complex<V> first = Complex<V>{a[0], a[1]} * Complex<V>{b[0], b[1]};
    const Complex<V> second = Complex<V>{a[2], a[3]} * Complex<V>{b[2], b[3]};
    Access<V>::store(place, Texel<V>{first.re, first.im, second.re, second.im});
  }

#ifdef __CUDACC_RTC__
  SPINDRIFT_INLINE float2 times_kernel(unsigned offset, float2 bin) const {
    const float2 gain = __ldg(reinterpret_cast<const float2*>(kernels) + offset);
    const Complex<float> product = Complex<float>{bin.x, bin.y} * Complex<float>{gain.x, gain.y};
    return {product.re, product.im};
  }
  SPINDRIFT_INLINE float2 load(unsigned offset) const {
    return times_kernel(offset,
                        Access<float>::load(reinterpret_cast<const float2*>(spectra) + offset));
  }
  SPINDRIFT_INLINE void store(unsigned offset, float2 bin) const {
    Access<float>::store(reinterpret_cast<float2*>(spectra) + offset, times_kernel(offset, bin));
  }
#endif
};

/// Over the picture.
struct Crop {
  Planes planes;
  Picture picture;

  template <class V = float>
  SPINDRIFT_INLINE void operator()(Cell cell) const {
    Access<V>::store(picture.at(cell),
                     Texel<V>{Access<V>::load(planes.at(0, cell.x, cell.y)),
                              Access<V>::load(planes.at(1, cell.x, cell.y)),
                              Access<V>::load(planes.at(2, cell.x, cell.y)), 1.0F});
  }

#ifdef __CUDACC_RTC__
  SPINDRIFT_INLINE void store(unsigned offset, float value) const {
    const Cell place = planes.place(offset);
    if (!picture.has(place)) {
      return;
    }
    float* channel = in_device_memory(picture.at(place)->items + place.z);
    if (place.z == colours - 1) {
      *reinterpret_cast<float2*>(channel) = {value, 1};
    } else {
      *channel = value;
    }
  }
#endif
};

}  // namespace spindrift::bench
