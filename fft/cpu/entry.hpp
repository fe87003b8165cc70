#pragma once

#include <cstddef>

#include "fft/kernels/hooks.hpp"
#include "fft/kernels/stage.hpp"
#include "spindrift/device.hpp"

// The border between ordinary code and the code that is compiled once for each instruction set.
// Only plain structs cross it, so that no standard template is instantiated on the wide side.

namespace spindrift::fft::cpu {

/// Every radix from 2 to this one has a butterfly.
inline constexpr int largest_radix = 13;

/// Where one butterfly's runs start, worked out when planning to spare the divisions.
struct ButterflyPlaces {
  int value;
  int twiddle;
};

struct StageTable {
  Stage stage;
  int step;  ///< From one of a butterfly's values to the next.
  const ButterflyPlaces* places;
};

/// A plan for lines of one length, as the kernels see it.
struct LineTables {
  int length;
  int padded_length;
  int stage_count;
  const StageTable* stages;
  const int* input_places;   ///< Where each input goes in a buffer.
  const int* output_places;  ///< Where each output ends up.
  const void* twiddles;
};

/// A thread's piece of work: a vector's worth of lines of a pass, or a row of a for-each.
struct Task {
  const void* hooks;
  Cell place;  ///< A pass: first line, batch. A for-each: the row's length, its y and z.
  const LineTables* tables;
  std::byte* scratch;
};

using Entry = void (*)(const Task&);

/// Defined in fft/cpu/schedule.hpp. The owner of the hooks instantiates them, in a file that
/// spindrift_cpu_kernels() compiles.
template <InstructionSet Set, class Hooks>
struct PassEntry {
  static void run(const Task& task);
};

template <InstructionSet Set, class Body>
struct ForEachEntry {
  static void run(const Task& task);
};

template <template <InstructionSet, class> class Kind, class Hooks>
Entry entry_for([[maybe_unused]] InstructionSet set) {
#ifdef __x86_64__
  if (set == InstructionSet::avx512) {
    return Kind<InstructionSet::avx512, Hooks>::run;
  }
  if (set == InstructionSet::avx2) {
    return Kind<InstructionSet::avx2, Hooks>::run;
  }
#endif
  return Kind<InstructionSet::scalar, Hooks>::run;
}

/// How many numbers of a size a vector holds.
SPINDRIFT_INLINE constexpr int lanes_of(InstructionSet set, std::size_t scalar_bytes) {
  if (set == InstructionSet::scalar) {
    return 1;
  }
  return static_cast<int>((set == InstructionSet::avx512 ? 64 : 32) / scalar_bytes);
}

}  // namespace spindrift::fft::cpu
