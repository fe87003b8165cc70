#pragma once

// The CPU's value type, for files that spindrift_cpu_kernels() compiles.

#include <hwy/highway.h>
// After highway.h.
#include <hwy/contrib/math/math-inl.h>

#include <cstdint>
#include <type_traits>

#include "fft/cpu/entry.hpp"
#include "fft/kernels/sink.hpp"

// Each instruction set has its own namespace, and so its own symbols.
namespace spindrift::fft::cpu::inline SPINDRIFT_INSTRUCTION_SET {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr InstructionSet this_set = InstructionSet::SPINDRIFT_INSTRUCTION_SET;

/// A full vector of T that is written like a T.
template <class T>
struct Vector {
  using Tag = hn::ScalableTag<T>;
  using Raw = hn::Vec<Tag>;

  Vector() = default;
  SPINDRIFT_INLINE Vector(Raw lanes) : raw(lanes) {}
  SPINDRIFT_INLINE Vector(T each) : raw(hn::Set(Tag(), each)) {}

  SPINDRIFT_INLINE friend Vector operator+(Vector a, Vector b) { return hn::Add(a.raw, b.raw); }
  SPINDRIFT_INLINE friend Vector operator-(Vector a, Vector b) { return hn::Sub(a.raw, b.raw); }
  SPINDRIFT_INLINE friend Vector operator*(Vector a, Vector b) { return hn::Mul(a.raw, b.raw); }
  SPINDRIFT_INLINE friend Vector operator/(Vector a, Vector b) { return hn::Div(a.raw, b.raw); }
  // A product rather than a flip of the sign bit, which the compiler cannot fold into a sum.
  SPINDRIFT_INLINE friend Vector operator-(Vector a) { return a * T{-1}; }
  SPINDRIFT_INLINE friend Vector nearest(Vector a) { return hn::Round(a.raw); }
  SPINDRIFT_INLINE friend Vector fused(Vector a, Vector b, Vector c) {
    return hn::MulAdd(a.raw, b.raw, c.raw);
  }
  SPINDRIFT_INLINE friend Vector inverse_sqrt(Vector a) {
    return hn::Div(hn::Set(Tag(), 1), hn::Sqrt(a.raw));
  }
  SPINDRIFT_INLINE friend Vector if_less(Vector a, Vector b, Vector yes, Vector no) {
    return hn::IfThenElse(hn::Lt(a.raw, b.raw), yes.raw, no.raw);
  }
  SPINDRIFT_INLINE friend Vector clamped(Vector a, Vector low, Vector high) {
    return hn::Min(hn::Max(a.raw, low.raw), high.raw);
  }
  friend Vector power(Vector a, T exponent) {
    return hn::Exp(Tag(), (Vector(hn::Log(Tag(), a.raw)) * exponent).raw);
  }
  SPINDRIFT_INLINE friend T sum_of_lanes(Vector a) {
    return hn::GetLane(hn::SumOfLanes(Tag(), a.raw));
  }

  Raw raw;
};

/// Without vector instructions the value type is the GPU's.
template <class T>
using Lanes = std::conditional_t<this_set == InstructionSet::scalar, T, Vector<T>>;

/// Swaps lanes and rows of a square. Dealing the even lanes to the upper half of the rows and the
/// odd ones to the lower half rotates the bits of (row, lane) by one.
template <class V, int Size>
SPINDRIFT_INLINE void transpose(V (&rows)[Size]) {
  if constexpr (Size > 1) {
    constexpr typename V::Tag tag;
    SPINDRIFT_UNROLL
    for (int bit = 0; bit < __builtin_ctz(Size); ++bit) {
      V dealt[Size];
      SPINDRIFT_UNROLL
      for (int pair = 0; pair < Size / 2; ++pair) {
        dealt[pair] = ConcatEven(tag, rows[2 * pair + 1].raw, rows[2 * pair].raw);
        dealt[Size / 2 + pair] = ConcatOdd(tag, rows[2 * pair + 1].raw, rows[2 * pair].raw);
      }
      SPINDRIFT_UNROLL
      for (int row = 0; row < Size; ++row) {
        rows[row] = dealt[row];
      }
    }
  }
}

SPINDRIFT_INLINE void store_texels(FloatTexel* to, const Texel<Vector<float>>& texel) {
  hn::StoreInterleaved4(texel[0].raw, texel[1].raw, texel[2].raw, texel[3].raw,
                        Vector<float>::Tag(), reinterpret_cast<float*>(to));
}

/// The same past the cache, which saves reading the lines first. False if `to` is not aligned for
/// it.
SPINDRIFT_INLINE bool stream_texels(FloatTexel* to, const Texel<Vector<float>>& texel) {
  if (reinterpret_cast<std::uintptr_t>(to) % sizeof(Vector<float>) != 0) {
    return false;
  }
  Texel<Vector<float>> wide;
  store_texels(reinterpret_cast<FloatTexel*>(&wide), texel);
  for (int part = 0; part < 4; ++part) {
    hn::Stream(wide[part].raw, Vector<float>::Tag(),
               reinterpret_cast<float*>(to) + part * hn::MaxLanes(Vector<float>::Tag()));
  }
  return true;
}

SPINDRIFT_INLINE void to_lanes(const Texel<float>* each, Texel<Vector<float>>& lanes) {
  hn::LoadInterleaved4(Vector<float>::Tag(), reinterpret_cast<const float*>(each), lanes[0].raw,
                       lanes[1].raw, lanes[2].raw, lanes[3].raw);
}

SPINDRIFT_INLINE void from_lanes(const Texel<Vector<float>>& lanes, Texel<float>* each) {
  store_texels(reinterpret_cast<FloatTexel*>(each), lanes);
}

using HalfTag = hn::Rebind<hwy::float16_t, Vector<float>::Tag>;

SPINDRIFT_INLINE void load_halves(const Half* from, Vector<float>& value) {
  value = hn::PromoteTo(Vector<float>::Tag(),
                        hn::LoadU(HalfTag(), reinterpret_cast<const hwy::float16_t*>(from)));
}

SPINDRIFT_INLINE void store_halves(Half* to, Vector<float> value) {
  hn::StoreU(hn::DemoteTo(HalfTag(), value.raw), HalfTag(), reinterpret_cast<hwy::float16_t*>(to));
}

SPINDRIFT_INLINE void store_texels(HalfTexel* to, const Texel<Vector<float>>& texel) {
  Texel<Vector<float>> wide;
  store_texels(reinterpret_cast<FloatTexel*>(&wide), texel);
  for (int part = 0; part < 4; ++part) {
    store_halves(reinterpret_cast<Half*>(to) + part * hn::MaxLanes(HalfTag()), wide[part]);
  }
}

}  // namespace spindrift::fft::cpu::inline SPINDRIFT_INSTRUCTION_SET

template <class T>
struct spindrift::fft::LaneTraits<spindrift::fft::cpu::Vector<T>> {
  using Scalar = T;
  static constexpr int count = sizeof(cpu::Vector<T>) / sizeof(T);
  SPINDRIFT_INLINE static cpu::Vector<T> numbers() {
    return cpu::hn::Iota(typename cpu::Vector<T>::Tag(), 0);
  }
};
