#pragma once

#include "fft/kernels/prelude.hpp"

namespace spindrift::fft {

/// How many neighbouring lines are stored side by side: those in a CPU's vector, or two on a GPU,
/// where two lines at two indices fill a 32-byte sector whichever way they are walked.
SPINDRIFT_INLINE constexpr int line_group(int lanes) { return lanes == 1 ? 2 : lanes; }

/// `lines`, rounded up to whole groups.
SPINDRIFT_INLINE constexpr int whole_groups(int lines, int lanes) {
  const int group = line_group(lanes);
  return (lines + group - 1) / group * group;
}

/// Where one line's value is among plain numbers that lie as a LineArray's records do.
SPINDRIFT_INLINE constexpr int line_place(int line, int index, int length, int lanes) {
  const int within = line & (line_group(lanes) - 1);
  return (line - within) * length + index * line_group(lanes) + within;
}

/// Lines of records, in the layout that a pass reads fastest. A record is a struct of V's.
template <template <class> class Record>
struct LineArray {
  float* data;

  /// The records of `line` and its neighbours in the other lanes.
  template <class V>
  SPINDRIFT_INLINE Record<V>& at(int line, Int64 index, int length) const {
    constexpr int lanes = lane_count<V>;
    return (reinterpret_cast<Record<V>*>(data) + start(line, length, lanes))[index * step(lanes)];
  }

  /// Sets one line's record, for passes whose value type has `lanes` lanes.
  SPINDRIFT_INLINE void set(int line, int index, int length, int lanes,
                            const Record<float>& record) const {
    constexpr int parts = sizeof(Record<float>) / sizeof(float);
    const Int64 slot = start(line, length, lanes) + index * step(lanes);
    SPINDRIFT_UNROLL
    for (int part = 0; part < parts; ++part) {
      data[(slot * parts + part) * lanes + line % lanes] =
          reinterpret_cast<const float*>(&record)[part];
    }
  }

 private:
  SPINDRIFT_INLINE static Int64 step(int lanes) { return line_group(lanes) / lanes; }

  SPINDRIFT_INLINE static Int64 start(unsigned line, int length, int lanes) {
    const unsigned group = line_group(lanes);
    return Int64{line / group} * length * step(lanes) + line % group / lanes;
  }
};

}  // namespace spindrift::fft
