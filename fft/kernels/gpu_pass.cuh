#pragma once

#include "fft/kernels/block_shape.cuh"

// The GPU's scheduler. A block takes a few neighbouring lines. Each thread keeps its share of a
// line in registers from load to store; shared memory only carries values from stage to stage.

namespace spindrift::fft {

/// threadIdx.x, read anew each time. Otherwise the compiler moves all that depends on it, twiddles
/// too, out of the loop over rounds, and has no registers left for the values.
SPINDRIFT_INLINE unsigned thread_number() {
  unsigned number;
  asm volatile("mov.u32 %0, %%tid.x;" : "=r"(number));
  return number;
}

/// A block's share of a pass. The grid is (groups of lines x shares of the rounds, batches): blocks
/// that share lines are neighbours, so the second finds its input in the cache.
template <class Shape, class Hooks>
struct Share {
  static constexpr int shares = Hooks::rounds / Shape::rounds;

  SPINDRIFT_INLINE static int first_round() { return blockIdx.x % shares * Shape::rounds; }
  SPINDRIFT_INLINE static int first_line() { return blockIdx.x / shares * Shape::lines; }
  /// This thread's. It may be past the last.
  SPINDRIFT_INLINE static int line() { return first_line() + Shape::map().line(thread_number()); }
  /// Threads past the last line repeat it, so that all reach the barriers, but store nothing.
  SPINDRIFT_INLINE static int line_to_read(const Hooks& hooks) {
    return min(line(), hooks.lines(blockIdx.y) - 1);
  }
  SPINDRIFT_INLINE static Site site(int round, int line, int index) {
    return {Shape::length, static_cast<int>(blockIdx.y), round, line, index};
  }
};

/// One thread's values in one stage.
template <class Shape, class Hooks, int Number>
struct Registers {
  static constexpr int radix = Shape::stage(Number).radix;
  static constexpr int butterflies = Shape::map().slots(Shape::stage(Number));

  Complex<float> values[butterflies][Hooks::channels][radix];
  Twiddles<Shape, Number> twiddles[butterflies];

  /// Calls visit(slot, butterfly) for each butterfly of this thread.
  template <Takers Who, class Visit>
  SPINDRIFT_INLINE static void for_butterflies(Visit visit) {
    constexpr Stage stage = Shape::stage(Number);
    Shape::map().template for_butterflies<Who>(stage, thread_number(), visit);
  }

  /// Calls visit(slot, n, index) for each value.
  template <Moment When, Takers Who, class Visit>
  SPINDRIFT_INLINE static void for_values(Padding padded, Visit visit) {
    for_butterflies<Who>([&](int slot, int butterfly) {
      constexpr Stage stage = Shape::stage(Number);
      const Run run = padded(indices(stage, When, butterfly));
      SPINDRIFT_UNROLL
      for (int n = 0; n < radix; ++n) {
        visit(slot, n, run[n]);
      }
    });
  }

  SPINDRIFT_INLINE ChannelsOf<float, Hooks> get(int slot, int n) const {
    ChannelsOf<float, Hooks> value;
    SPINDRIFT_UNROLL
    for (int channel = 0; channel < Hooks::channels; ++channel) {
      value[channel] = values[slot][channel][n];
    }
    return value;
  }

  SPINDRIFT_INLINE void set(int slot, int n, const ChannelsOf<float, Hooks>& value) {
    SPINDRIFT_UNROLL
    for (int channel = 0; channel < Hooks::channels; ++channel) {
      values[slot][channel][n] = value[channel];
    }
  }

  /// The real and imaginary parts of all channels of a value, numbered through.
  SPINDRIFT_INLINE float& word(int slot, int n, int number) {
    Complex<float>& value = values[slot][number / 2][n];
    return number % 2 == 0 ? value.re : value.im;
  }
};

/// Hands each value from the thread that made it to the one that needs it next. Where shared memory
/// is short, a value goes over a few words at a time.
template <class Shape, class Hooks, int Number>
SPINDRIFT_INLINE void exchange(Registers<Shape, Hooks, Number>& from,
                               Registers<Shape, Hooks, Number + 1>& to) {
  constexpr int words = Shape::exchange_words;
  struct alignas(words * sizeof(float)) Parcel {
    float word[words];
  };
  extern __shared__ __align__(16) unsigned char shared[];
  Parcel* line = reinterpret_cast<Parcel*>(shared) + Shape::map().line(thread_number());
  constexpr Padding padded = Unpadded<Hooks> ? Padding{} : Shape::padding(Number);

  SPINDRIFT_UNROLL
  for (int first = 0; first < 2 * Hooks::channels; first += words) {
    if (reuses_shared_memory(Number, first, Shape::rounds)) {
      __syncthreads();  // The exchange before this one has been read.
    }
    from.template for_values<after_stage, owners>(padded, [&](int slot, int n, int index) {
      Parcel parcel;
      SPINDRIFT_UNROLL
      for (int w = 0; w < words; ++w) {
        parcel.word[w] = from.word(slot, n, first + w);
      }
      line[Shape::map().parcel(index)] = parcel;
    });
    __syncthreads();
    to.template for_values<before_stage, every_thread>(padded, [&](int slot, int n, int index) {
      const Parcel parcel = line[Shape::map().parcel(index)];
      SPINDRIFT_UNROLL
      for (int w = 0; w < words; ++w) {
        to.word(slot, n, first + w) = parcel.word[w];
      }
    });
  }
}

/// Runs stage `Number` and all after it, then stores.
template <class Shape, class Hooks, int Number>
SPINDRIFT_INLINE void finish_round(Registers<Shape, Hooks, Number>& mine, const Hooks& hooks,
                                   const Complex<float>* twiddles, int round) {
  using Block = Share<Shape, Hooks>;
  mine.template for_butterflies<every_thread>([&](int slot, int /*butterfly*/) {
    SPINDRIFT_UNROLL
    for (int channel = 0; channel < Hooks::channels; ++channel) {
      mine.twiddles[slot].run_butterfly(mine.values[slot][channel]);
    }
  });
  if constexpr (Observed<Hooks>) {
    mine.template for_values<after_stage, owners>(Padding{}, [&](int slot, int n, int index) {
      hooks.observe(Number, thread_number(), Block::site(round, Block::line(), index),
                    mine.get(slot, n));
    });
  }
  if constexpr (Number < last_stage<Shape, Hooks>) {
    Registers<Shape, Hooks, Number + 1> next;
    next.template for_butterflies<every_thread>(
        [&](int slot, int butterfly) { next.twiddles[slot] = {twiddles, butterfly}; });
    if constexpr (Number + 1 == Shape::stages) {
      const int line = Block::line_to_read(hooks);
      mine.template for_values<after_stage, every_thread>(Padding{}, [&](int slot, int n,
                                                                         int index) {
        next.set(slot, n,
                 turn_around<Hooks>(mine.get(slot, n),
                                    hooks.template gain<float>(Block::site(round, line, index))));
      });
    } else {
      exchange(mine, next);
    }
    finish_round(next, hooks, twiddles, round);
  } else if (const int line = Block::line(); line < hooks.lines(blockIdx.y)) {
    store_outputs<float>(hooks, round, [&](auto store) {
      mine.template for_values<after_stage, owners>(Padding{}, [&](int slot, int n, int index) {
        store(Block::site(round, line, index), mine.get(slot, n));
      });
    });
  }
}

template <class Hooks, class Shape>
__global__ void __launch_bounds__(Shape::threads* Shape::lines, Shape::resident_blocks)
    pass_kernel(const SPINDRIFT_GRID_CONSTANT Hooks hooks, const Complex<float>* twiddles) {
  using First = Registers<Shape, Hooks, 0>;
  using Block = Share<Shape, Hooks>;

  wait_for_earlier_kernels();
  if (Block::first_line() >= hooks.lines(blockIdx.y)) {
    return;
  }
  const int line = Block::line_to_read(hooks);

  decltype(seed_of<float>(hooks, Site{})) seeds[First::butterflies][First::radix];
  First::template for_values<before_stage, owners>(Padding{}, [&](int slot, int n, int index) {
    seeds[slot][n] = seed_of<float>(hooks, Block::site(0, line, index));
  });

#pragma unroll 1
  for (int turn = 0; turn < Shape::rounds; ++turn) {
    const int round = Block::first_round() + turn;
    First mine;
    float tally = 0;
    // The loads are compiled for each round, to be free of branches; the stages only once.
    SPINDRIFT_UNROLL
    for (int known = 0; known < Hooks::rounds; ++known) {
      if (known == round) {
        First::template for_values<before_stage, owners>(
            Padding{}, [&](int slot, int n, int index) {
              mine.set(
                  slot, n,
                  load_input<float>(hooks, Block::site(known, line, index), seeds[slot][n], tally));
            });
      }
    }
    finish_round(mine, hooks, twiddles, round);
    report_tally(hooks, Block::line(), hooks.lines(blockIdx.y), tally);
  }
}

}  // namespace spindrift::fft
