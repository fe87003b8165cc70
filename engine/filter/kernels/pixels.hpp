#pragma once

#include "fft/kernels/lane_math.hpp"
#include "fft/kernels/sink.hpp"

// Pictures as they are stored, and how their numbers get into lanes. The lanes are rows.

namespace spindrift::filter {

using fft::Texel;

/// A PixelFormat, and whether the picture is a mapped texture, in one number. A GPU's kernel is
/// compiled for its number, and so has no branches on it.
struct PixelCode {
  enum Number { uint8, uint16, float16, float32 };
  enum Alpha { none, straight, premultiplied, ignored };

  int bits;

  SPINDRIFT_INLINE static constexpr PixelCode of(Number number, int channels, bool srgb,
                                                 Alpha alpha, bool surface) {
    return {number | (channels - 1) << 2 | (srgb ? 16 : 0) | alpha << 5 | (surface ? 128 : 0)};
  }
  SPINDRIFT_INLINE constexpr Number number() const { return static_cast<Number>(bits & 3); }
  SPINDRIFT_INLINE constexpr int channels() const { return (bits >> 2 & 3) + 1; }
  SPINDRIFT_INLINE constexpr bool srgb() const { return (bits & 16) != 0; }
  SPINDRIFT_INLINE constexpr Alpha alpha() const { return static_cast<Alpha>(bits >> 5 & 3); }
  SPINDRIFT_INLINE constexpr bool surface() const { return (bits & 128) != 0; }
  /// A GPU reads the picture past its cache.
  SPINDRIFT_INLINE constexpr bool streams() const { return (bits & 256) != 0; }
  SPINDRIFT_INLINE constexpr PixelCode streaming(bool wanted) const {
    return {bits | (wanted ? 256 : 0)};
  }
  SPINDRIFT_INLINE constexpr int colours() const { return channels() - (alpha() == none ? 0 : 1); }
};

/// In place of a code as a template argument: it is known only at run time, as on the CPU.
inline constexpr int any_code = -1;

struct Pixels {
  void* memory;
  fft::Uint64 surface;
  int width;
  int height;
  PixelCode code;

  template <int Code>
  SPINDRIFT_INLINE Pixels known_as() const {
    return {memory, surface, width, height, Code == any_code ? code : PixelCode{Code}};
  }
};

#ifdef __CUDACC_RTC__

struct Half {
  unsigned short bits;

  Half() = default;
  SPINDRIFT_INLINE explicit Half(float value) : bits(fft::to_halves(value, 0)) {}
  SPINDRIFT_INLINE explicit operator float() const { return fft::from_half(bits); }
};

// NVRTC 12.0 to 12.2 lack the builtin. It is a macro, since a function around the builtin changes
// how the compiler schedules the passes.
#if __CUDACC_VER_MAJOR__ > 12 || __CUDACC_VER_MINOR__ > 2
#define SPINDRIFT_BIT_CAST(To, from) __builtin_bit_cast(To, from)
#else
#define SPINDRIFT_BIT_CAST(To, from) copy_bits<To>(from)

template <class To, class From>
SPINDRIFT_INLINE To copy_bits(const From& from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}
#endif

/// The driver's type of a pixel's size, which moves it in one access.
template <int Bytes>
SPINDRIFT_INLINE auto word_of() {
  if constexpr (Bytes == 16) {
    return uint4{};
  } else if constexpr (Bytes == 8) {
    return uint2{};
  } else if constexpr (Bytes == 4) {
    return 0U;
  } else if constexpr (Bytes == 2) {
    return static_cast<unsigned short>(0);
  } else {
    return static_cast<unsigned char>(0);
  }
}

#else

using Half = _Float16;

#endif

template <class Number, int Channels>
struct StoredPixel {
  Number channels[Channels];

  SPINDRIFT_INLINE static StoredPixel load(const Pixels& pixels, int x, int y) {
    const StoredPixel* place = address(pixels, x, y);
#ifdef __CUDACC_RTC__
    if constexpr (Channels != 3) {
      using Word = decltype(word_of<sizeof(StoredPixel)>());
      if (pixels.code.surface()) {
        return SPINDRIFT_BIT_CAST(StoredPixel,
                                  surf2Dread<Word>(pixels.surface, x * sizeof(Word), y));
      }
      const auto* word = reinterpret_cast<const Word*>(place);
      return SPINDRIFT_BIT_CAST(StoredPixel, pixels.code.streams() ? __ldcs(word) : __ldg(word));
    }
#endif
    return *place;
  }

  SPINDRIFT_INLINE void store(const Pixels& pixels, int x, int y) const {
    StoredPixel* place = address(pixels, x, y);
#ifdef __CUDACC_RTC__
    if constexpr (Channels != 3) {
      using Word = decltype(word_of<sizeof(StoredPixel)>());
      if (pixels.code.surface()) {
        surf2Dwrite(SPINDRIFT_BIT_CAST(Word, *this), pixels.surface, x * sizeof(Word), y);
      } else {
        __stcs(reinterpret_cast<Word*>(place), SPINDRIFT_BIT_CAST(Word, *this));
      }
      return;
    }
#endif
    *place = *this;
  }

 private:
  SPINDRIFT_INLINE static StoredPixel* address(const Pixels& pixels, int x, int y) {
    return static_cast<StoredPixel*>(pixels.memory) + fft::Int64{y} * pixels.width + x;
  }
};

template <class Number, class Use>
SPINDRIFT_INLINE void with_channels(int channels, Use use) {
  switch (channels) {
    case 1:
      return use(StoredPixel<Number, 1>{});
    case 2:
      return use(StoredPixel<Number, 2>{});
    case 3:
      return use(StoredPixel<Number, 3>{});
    default:
      return use(StoredPixel<Number, 4>{});
  }
}

/// Calls `use` with a blank StoredPixel of the code's type.
template <class Use>
SPINDRIFT_INLINE void with_storage(PixelCode code, Use use) {
  switch (code.number()) {
    case PixelCode::uint8:
      return with_channels<unsigned char>(code.channels(), use);
    case PixelCode::uint16:
      return with_channels<unsigned short>(code.channels(), use);
    case PixelCode::float16:
      return with_channels<Half>(code.channels(), use);
    default:
      return with_channels<float>(code.channels(), use);
  }
}

/// The stored numbers at x in the rows from y on. Lanes past the last row repeat row y.
template <class V>
SPINDRIFT_INLINE Texel<V> load_numbers(const Pixels& pixels, int x, int y) {
  constexpr int lanes = fft::lane_count<V>;
  Texel<float> each[lanes];
  with_storage(pixels.code, [&]<class Number, int Channels>(
                                StoredPixel<Number, Channels> pixel) SPINDRIFT_INLINE_LAMBDA {
    for (int lane = 0; lane < lanes; ++lane) {
      pixel = pixel.load(pixels, x, lanes == 1 || y + lane < pixels.height ? y + lane : y);
      SPINDRIFT_UNROLL
      for (int c = 0; c < 4; ++c) {
        each[lane][c] = c < Channels ? static_cast<float>(pixel.channels[c % Channels]) : 0;
      }
    }
  });
  using fft::to_lanes;
  Texel<V> numbers;
  to_lanes(each, numbers);
  return numbers;
}

/// The numbers must be ones that the type can hold.
template <class V>
SPINDRIFT_INLINE void store_numbers(const Pixels& pixels, int x, int y, const Texel<V>& numbers) {
  constexpr int lanes = fft::lane_count<V>;
  using fft::from_lanes;
  Texel<float> each[lanes];
  from_lanes(numbers, each);
  const int rows = lanes == 1 || y + lanes <= pixels.height ? lanes : pixels.height - y;
  with_storage(pixels.code, [&]<class Number, int Channels>(StoredPixel<Number, Channels> pixel)
                                SPINDRIFT_INLINE_LAMBDA {
                                  for (int lane = 0; lane < rows; ++lane) {
                                    SPINDRIFT_UNROLL
                                    for (int c = 0; c < Channels; ++c) {
                                      pixel.channels[c] = static_cast<Number>(each[lane][c]);
                                    }
                                    pixel.store(pixels, x, y + lane);
                                  }
                                });
}

}  // namespace spindrift::filter
