#pragma once

#include "fft/kernels/complex.hpp"

// A pass transforms many lines of one length. It never touches memory itself: it asks its hooks for
// each input and hands them each output, so whatever comes before or after the transform costs no
// trip through memory. Hooks are a plain struct, copied to the device, with these members:
//
//   static constexpr Direction direction
//   static constexpr int rounds       how often each line is loaded, transformed and stored
//   static constexpr int channels     how many transforms a round does side by side
//   static constexpr int neighbours   how many lines a GPU should take together, for wide accesses
//   static constexpr int fewest_neighbours  optional: how many it must, even in large blocks
//   static constexpr Axis store_axis  what the lanes of V are in store(); in loads, across_lines
//   int lines(int batch)              lines from this one on are skipped
//   Channels<V> load<V>(Site[, Seed or V& tally])
//   void store<V>(Site, Channels<V>[, Texels])
//
// and any of these:
//
//   Seed seed<V>(Site)                what the rounds share, worked out once
//   unsigned* counter()               not with a seed: gets the sum of what load() tallies
//   Complex<V> gain<V>(Site)          the result is multiplied by it and transformed back
//   Sink sink(int round)              it is opened once, and store() gets its texels
//   static constexpr bool padded      false leaves the gaps out of a GPU's shared memory
//   static constexpr bool lean        true if loads and stores need next to no registers
//   void observe(int stage, unsigned thread, Site, Channels<float>)
//                                     gets each value in a GPU's registers after each stage
//
// where Channels<V> is Pack<Complex<V>, channels>. A for-each has a body instead of hooks: a plain
// struct with `void operator()(Cell)`. If that is a template over V, the CPU calls it with its
// vectors, for work within the cell.

namespace spindrift::fft {

/// The sign in the exponent: forward is minus. Neither direction scales.
enum class Direction { forward, inverse };

enum class Axis {
  across_lines,  ///< The lanes are neighbouring lines at one index.
  along_line,    ///< The lanes are neighbouring indices of one line, perhaps past its end.
};

/// The place of a value's first lane.
struct Site {
  int length;  ///< Of the line. A constant on the GPU, so derive strides from it.
  int batch;
  int round;
  int line;
  int index;
};

struct Cell {
  int x;
  int y;
  int z;
};

struct NoSeed {};

template <class Hooks>
concept Seeded = requires(const Hooks& hooks, Site site) { hooks.template seed<float>(site); };

template <class Hooks>
concept Counting = requires(const Hooks& hooks) { hooks.counter(); };

template <class Hooks>
concept Observed = requires { &Hooks::observe; };

template <class Hooks>
concept Lean = Hooks::lean;

template <class Hooks>
concept Unpadded = !Hooks::padded;

template <class V, class Hooks>
using ChannelsOf = Pack<Complex<V>, Hooks::channels>;

template <class Hooks>
concept RoundTrip = requires(const Hooks& hooks, Site site) { hooks.template gain<float>(site); };

template <class Hooks>
inline constexpr Direction last_direction =
    (Hooks::direction == Direction::forward) != RoundTrip<Hooks> ? Direction::forward
                                                                 : Direction::inverse;

template <class V, class Hooks>
SPINDRIFT_INLINE auto seed_of(const Hooks& hooks, Site site) {
  if constexpr (Seeded<Hooks>) {
    return hooks.template seed<V>(site);
  } else {
    return NoSeed{};
  }
}

/// The stages only go forward. Swapping real and imaginary parts on both sides makes them inverse.
template <Direction Way, class V, int Channels>
SPINDRIFT_INLINE Pack<Complex<V>, Channels> oriented(Pack<Complex<V>, Channels> values) {
  if constexpr (Way == Direction::inverse) {
    SPINDRIFT_UNROLL
    for (int channel = 0; channel < Channels; ++channel) {
      values[channel] = {values[channel].im, values[channel].re};
    }
  }
  return values;
}

/// What the first stage takes.
template <class V, class Hooks, class Seed>
SPINDRIFT_INLINE auto load_input(const Hooks& hooks, Site site, const Seed& seed, V& tally) {
  if constexpr (Seeded<Hooks>) {
    return oriented<Hooks::direction>(hooks.template load<V>(site, seed));
  } else if constexpr (Counting<Hooks>) {
    return oriented<Hooks::direction>(hooks.template load<V>(site, tally));
  } else {
    return oriented<Hooks::direction>(hooks.template load<V>(site));
  }
}

/// Once for many loads, since an atomic between two of them would make the second wait.
template <class V, class Hooks>
SPINDRIFT_INLINE void report_tally(const Hooks& hooks, int first_line, int lines, V tally) {
  if constexpr (Counting<Hooks>) {
    const V real = if_less(counting_from<V>(first_line), static_cast<float>(lines), tally, 0.0F);
    add_to(hooks.counter(), static_cast<unsigned>(sum_of_lanes(real)));
  }
}

/// From what the way out gives to what the way back takes.
template <class Hooks, class V>
SPINDRIFT_INLINE auto turn_around(const ChannelsOf<V, Hooks>& values, const Complex<V>& gain) {
  static_assert(Hooks::channels == 1);
  return oriented<last_direction<Hooks>>(
      ChannelsOf<V, Hooks>{oriented<Hooks::direction>(values)[0] * gain});
}

/// Calls `stores` with a function of (Site, Channels<V>) that takes what the last stage gives.
template <class V, class Hooks, class Stores>
SPINDRIFT_INLINE void store_outputs(const Hooks& hooks, int round, Stores stores) {
  const auto with = [&](auto... texels) SPINDRIFT_INLINE_LAMBDA {
    stores([&](Site site, const ChannelsOf<V, Hooks>& values) SPINDRIFT_INLINE_LAMBDA {
      hooks.template store<V>(site, oriented<last_direction<Hooks>>(values), texels...);
    });
  };
  if constexpr (requires { hooks.sink(round); }) {
    hooks.sink(round).open(with);
  } else {
    with();
  }
}

}  // namespace spindrift::fft
