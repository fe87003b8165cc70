// Compiled once for each instruction set.

#include "demos/learn/kernels/usual_ocean.hpp"
#include "fft/cpu/schedule.hpp"
#include "tests/bench/kernels/compare.hpp"
#include "tests/bench/kernels/usual_convolution.hpp"
#include "tests/bench/step.hpp"

namespace spindrift::bench {

namespace hn = fft::cpu::hn;
using fft::cpu::this_set;

template <class T>
struct Access<fft::cpu::Vector<T>> {
  using V = fft::cpu::Vector<T>;
  using Tag = typename V::Tag;

  SPINDRIFT_INLINE static V load(const T* from) { return hn::LoadU(Tag(), from); }
  SPINDRIFT_INLINE static Complex<V> load(const Complex<T>* from) {
    Complex<V> value;
    hn::LoadInterleaved2(Tag(), &from->re, value.re.raw, value.im.raw);
    return value;
  }
  SPINDRIFT_INLINE static Texel<V> load(const Texel<T>* from) {
    Texel<V> value;
    to_lanes(from, value);
    return value;
  }

  SPINDRIFT_INLINE static void store(T* to, V value) { hn::StoreU(value.raw, Tag(), to); }
  SPINDRIFT_INLINE static void store(Complex<T>* to, const Complex<V>& value) {
    hn::StoreInterleaved2(value.re.raw, value.im.raw, Tag(), &to->re);
  }
  SPINDRIFT_INLINE static void store(Texel<T>* to, const Texel<V>& value) { from_lanes(value, to); }
};

template <InstructionSet Set, class Body>
void VectorEntry<Set, Body>::run(const fft::cpu::Task& task) {
  using V = fft::cpu::Lanes<float>;
  const Body body = *static_cast<const Body*>(task.hooks);
  const Cell row = task.place;
  int x = 0;
  for (; x + fft::lane_count<V> <= row.x; x += fft::lane_count<V>) {
    body.template operator()<V>({x, row.y, row.z});
  }
  for (; x < row.x; ++x) {
    body({x, row.y, row.z});
  }
  hwy::FlushStream();
}

template struct VectorEntry<this_set, Idle>;
template struct VectorEntry<this_set, Advance>;
template struct VectorEntry<this_set, Interleave>;
template struct VectorEntry<this_set, Pad>;
template struct VectorEntry<this_set, Multiply>;
template struct VectorEntry<this_set, Crop>;

}  // namespace spindrift::bench

template struct spindrift::fft::cpu::ForEachEntry<spindrift::fft::cpu::this_set,
                                                  spindrift::bench::Compare>;
