#pragma once

#include "fft/kernels/prelude.hpp"

namespace spindrift::fft {

template <class V>
using Texel = Pack<V, 4>;

#ifdef __CUDACC_RTC__

using FloatTexel = float4;
using HalfTexel = uint2;  // cuda_fp16.h would add a second to each compilation.
using PairTexel = unsigned;
using Half = unsigned short;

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

template <class Stored>
SPINDRIFT_INLINE Stored encode(const Texel<float>& t) {
  if constexpr (sizeof(Stored) == sizeof(PairTexel)) {
    return to_halves(t[0], t[1]);
  } else if constexpr (sizeof(Stored) == sizeof(HalfTexel)) {
    return {to_halves(t[0], t[1]), to_halves(t[2], t[3])};
  } else {
    return {t[0], t[1], t[2], t[3]};
  }
}

SPINDRIFT_INLINE Texel<float> decode(FloatTexel t) { return {t.x, t.y, t.z, t.w}; }

SPINDRIFT_INLINE Texel<float> decode(HalfTexel t) {
  return {from_half(t.x), from_half(t.x >> 16), from_half(t.y), from_half(t.y >> 16)};
}

SPINDRIFT_INLINE Texel<float> decode(PairTexel t) {
  return {from_half(t), from_half(t >> 16), 0, 0};
}

/// Of memory that this kernel does not write, so that the load need not wait for its stores.
SPINDRIFT_INLINE void load_halves(const Half* from, float& value) {
  value = from_half(__ldg(from));
}

SPINDRIFT_INLINE void store_halves(Half* to, float value) { *to = to_halves(value, 0); }

/// A streaming store: results should not push the next pass's input out of the cache.
template <class Stored>
SPINDRIFT_INLINE void store_texels(Stored* to, const Texel<float>& texel) {
  __stcs(to, encode<Stored>(texel));
}

template <class Stored>
struct SurfaceTexels {
  Uint64 surface;

  SPINDRIFT_INLINE void store(int x, int y, int layer, const Texel<float>& texel) const {
    surf2DLayeredwrite(encode<Stored>(texel), surface, x * sizeof(Stored), y, layer);
  }
  SPINDRIFT_INLINE Texel<float> load(int x, int y, int layer) const {
    return decode(surf2DLayeredread<Stored>(surface, x * sizeof(Stored), y, layer));
  }
};

#else

using Half = _Float16;

template <class Number, int Channels = 4>
struct StoredTexel {
  Number channels[Channels];
};
using FloatTexel = StoredTexel<float>;
using HalfTexel = StoredTexel<Half>;
using PairTexel = StoredTexel<Half, 2>;

template <class Number, int Channels>
SPINDRIFT_INLINE Texel<float> decode(const StoredTexel<Number, Channels>& stored) {
  Texel<float> texel{};
  for (int c = 0; c < Channels; ++c) {
    texel[c] = static_cast<float>(stored.channels[c]);
  }
  return texel;
}

// The CPU's vectors overload these three, to move a value for each lane.

SPINDRIFT_INLINE void load_halves(const Half* from, float& value) {
  value = static_cast<float>(*from);
}

SPINDRIFT_INLINE void store_halves(Half* to, float value) { *to = static_cast<Half>(value); }

template <class Number, int Channels>
SPINDRIFT_INLINE void store_texels(StoredTexel<Number, Channels>* to, const Texel<float>& texel) {
  for (int c = 0; c < Channels; ++c) {
    to->channels[c] = static_cast<Number>(texel[c]);
  }
}

#endif

template <class Stored>
struct MemoryTexels {
  Stored* memory;
  int width;
  int height;

  /// The lanes of V are neighbouring x.
  template <class V>
  SPINDRIFT_INLINE void store(int x, int y, int layer, const Texel<V>& texel) const {
    Stored* to = row(y, layer) + x;
    if constexpr (requires { stream_texels(to, texel); }) {
      // Layers this wide would not stay in a CPU's cache anyway.
      if (width >= 512 && stream_texels(to, texel)) {
        return;
      }
    }
    store_texels(to, texel);
  }
  SPINDRIFT_INLINE Texel<float> load(int x, int y, int layer) const {
    return decode(row(y, layer)[x]);
  }
  SPINDRIFT_INLINE Stored* row(int y, int layer) const {
    return memory + Int64{layer * height + y} * width;
  }
};

/// Where a last pass stores: layers of four-channel texels, float or half, in plain memory (a
/// mapped buffer is that too) or in a mapped texture.
struct Sink {
  void* memory;    ///< [layer][y][x], or null for a texture.
  Uint64 surface;  ///< One level of a mapped texture array.
  int width;
  int height;
  bool half;
  bool pairs = false;  ///< Two halves a texel instead. Only open_any() knows of these.

  /// Calls `use` with the MemoryTexels or SurfaceTexels that this is. One branch then serves many
  /// accesses, and they can be in flight together.
  template <class Use>
  SPINDRIFT_INLINE void open(Use use) const {
    if (half) {
      open_as<HalfTexel>(use);
    } else {
      open_as<FloatTexel>(use);
    }
  }

  /// As open(), at the price of compiling `use` for one more kind of texel.
  template <class Use>
  SPINDRIFT_INLINE void open_any(Use use) const {
    if (pairs) {
      open_as<PairTexel>(use);
    } else {
      open(use);
    }
  }

 private:
  template <class Stored, class Use>
  SPINDRIFT_INLINE void open_as(Use use) const {
#ifdef __CUDACC_RTC__
    if (memory == nullptr) {
      use(SurfaceTexels<Stored>{surface});
      return;
    }
#endif
    use(MemoryTexels<Stored>{static_cast<Stored*>(memory), width, height});
  }
};

}  // namespace spindrift::fft
