#pragma once

#include "fft/kernels/stage.hpp"

// Which thread of a GPU's block holds which value, and where it leaves it for the next. These are
// plain functions, so that the host can follow a kernel.

namespace spindrift::fft {

/// A stage moves its values, so each has one index before it and one after.
enum Moment { before_stage, after_stage };

/// A stage may have too few butterflies to go round. In steps without effects the spare threads
/// repeat the last one, since a branch would hold back the loads behind it.
enum Takers { owners, every_thread };

struct BlockMap {
  int threads;  ///< For each line.
  int lines;

  /// Neighbouring threads take neighbouring lines.
  SPINDRIFT_INLINE constexpr unsigned line(unsigned thread) const { return thread % lines; }
  /// The most butterflies that a thread has.
  SPINDRIFT_INLINE constexpr int slots(Stage stage) const {
    return (stage.butterflies() + threads - 1) / threads;
  }
  /// A value's place in shared memory is this plus its line.
  SPINDRIFT_INLINE constexpr int parcel(int index) const { return index * lines; }

  /// Calls visit(slot, butterfly) for each butterfly of a thread.
  template <Takers Who, class Visit>
  SPINDRIFT_INLINE void for_butterflies(Stage stage, unsigned thread, Visit visit) const {
    const int total = stage.butterflies();
    const int count = slots(stage);
    const auto first = static_cast<int>(thread / lines % threads);
    SPINDRIFT_UNROLL
    for (int slot = 0; slot < count; ++slot) {
      const int butterfly = first + slot * threads;
      if ((slot + 1) * threads <= total) {
        visit(slot, butterfly);
      } else if (Who == every_thread || butterfly < total) {
        visit(slot, Who == every_thread && butterfly >= total - 1 ? total - 1 : butterfly);
      }
    }
  }
};

/// The indices of a butterfly's values.
SPINDRIFT_INLINE constexpr Run indices(Stage stage, Moment when, int butterfly) {
  return when == after_stage ? stage.writes(butterfly) : stage.reads(butterfly);
}

/// Whether threads must wait before they write to shared memory, since others may still be reading
/// it. `first_word` is the first of those that go over now.
SPINDRIFT_INLINE constexpr bool reuses_shared_memory(int stage, int first_word, int rounds) {
  return stage > 0 || first_word > 0 || rounds > 1;
}

}  // namespace spindrift::fft
