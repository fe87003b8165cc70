#pragma once

#include "fft/kernels/prelude.hpp"

namespace spindrift::fft {

template <class V>
using Texel = Pack<V, 4>;

#ifdef __CUDACC_RTC__

/// Two halves in a word. cuda_fp16.h would add a second to each compilation.
SPINDRIFT_INLINE unsigned to_halves(float low, float high) {
  unsigned word;
  asm("{.reg .f16 l, h; cvt.rn.f16.f32 l, %1; cvt.rn.f16.f32 h, %2; mov.b32 %0, {l, h};}"
      : "=r"(word)
      : "f"(low), "f"(high));
  return word;
}

SPINDRIFT_INLINE float from_half(unsigned bits) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(static_cast<unsigned short>(bits)));
  return value;
}

#else

/// The CPU's vectors overload these, to store a texel for each lane.
SPINDRIFT_INLINE void store_texels(float* to, const Texel<float>& texel) {
  __builtin_memcpy(to, &texel, sizeof texel);
}

SPINDRIFT_INLINE void store_texels(_Float16* to, const Texel<float>& texel) {
  for (int channel = 0; channel < 4; ++channel) {
    to[channel] = static_cast<_Float16>(texel[channel]);
  }
}

template <class Number>
SPINDRIFT_INLINE Texel<float> load_texel(const Number* from) {
  return {static_cast<float>(from[0]), static_cast<float>(from[1]), static_cast<float>(from[2]),
          static_cast<float>(from[3])};
}

#endif

/// Where a last pass stores: layers of four-channel texels, float or half, in plain memory (a
/// mapped buffer is that too) or in a mapped texture.
struct Sink {
  void* memory;    ///< [layer][y][x], or null for a texture.
  Uint64 surface;  ///< One level of a mapped texture array.
  int width;
  int height;
  bool half;

  SPINDRIFT_INLINE Int64 offset(int x, int y, int layer) const {
    return Int64{layer * height + y} * width + x;
  }

#ifdef __CUDACC_RTC__

  SPINDRIFT_INLINE void store(int x, int y, int layer, const Texel<float>& texel) const {
    if (half) {
      put(x, y, layer, uint2{to_halves(texel[0], texel[1]), to_halves(texel[2], texel[3])});
    } else {
      put(x, y, layer, float4{texel[0], texel[1], texel[2], texel[3]});
    }
  }

  SPINDRIFT_INLINE Texel<float> load(int x, int y, int layer) const {
    if (half) {
      const uint2 t = get<uint2>(x, y, layer);
      return {from_half(t.x), from_half(t.x >> 16), from_half(t.y), from_half(t.y >> 16)};
    }
    const float4 t = get<float4>(x, y, layer);
    return {t.x, t.y, t.z, t.w};
  }

 private:
  template <class Bits>
  SPINDRIFT_INLINE void put(int x, int y, int layer, Bits bits) const {
    if (memory != nullptr) {
      // Streaming: results should not push the next pass's input out of the cache.
      __stcs(static_cast<Bits*>(memory) + offset(x, y, layer), bits);
    } else {
      surf2DLayeredwrite(bits, surface, x * sizeof(Bits), y, layer);
    }
  }

  template <class Bits>
  SPINDRIFT_INLINE Bits get(int x, int y, int layer) const {
    return memory != nullptr ? static_cast<const Bits*>(memory)[offset(x, y, layer)]
                             : surf2DLayeredread<Bits>(surface, x * sizeof(Bits), y, layer);
  }

#else

  /// The lanes of V are neighbouring x.
  template <class V>
  SPINDRIFT_INLINE void store(int x, int y, int layer, const Texel<V>& texel) const {
    if (half) {
      store_texels(static_cast<_Float16*>(memory) + 4 * offset(x, y, layer), texel);
    } else {
      store_texels(static_cast<float*>(memory) + 4 * offset(x, y, layer), texel);
    }
  }

  SPINDRIFT_INLINE Texel<float> load(int x, int y, int layer) const {
    return half ? load_texel(static_cast<const _Float16*>(memory) + 4 * offset(x, y, layer))
                : load_texel(static_cast<const float*>(memory) + 4 * offset(x, y, layer));
  }

#endif
};

}  // namespace spindrift::fft
