#pragma once

#include <hwy/cache_control.h>

#include "fft/cpu/stages.hpp"

// The CPU's scheduler. A thread takes as many neighbouring lines as a vector has lanes, so the
// stages are the scalar ones and need no shuffles. Only an access along a line transposes.

namespace spindrift::fft::cpu {
inline namespace SPINDRIFT_INSTRUCTION_SET {

/// The lines of one task, from load to store.
template <class Hooks>
class LineBundle {
 public:
  explicit LineBundle(const Task& task)
      : hooks_(*static_cast<const Hooks*>(task.hooks)),
        tables_(*task.tables),
        batch_(task.place.y),
        first_line_(task.place.x) {
    auto* buffer = reinterpret_cast<Complex<V>*>(task.scratch);
    for (Complex<V>*& channel : channels_) {
      channel = buffer;
      buffer += tables_.padded_length;
    }
    spare_ = buffer;
    seeds_ = reinterpret_cast<Seed*>(buffer + tables_.padded_length);
  }

  void run() {
    const int lines = hooks_.lines(batch_) - first_line_;
    if (lines <= 0) {
      return;
    }
    if constexpr (Seeded<Hooks>) {
      for (int index = 0; index < tables_.length; ++index) {
        seeds_[index] = seed_of<V>(hooks_, site(0, 0, index));
      }
    }
    for (int round = 0; round < Hooks::rounds; ++round) {
      load(round);
      transform();
      if constexpr (RoundTrip<Hooks>) {
        apply_gain(round);
        transform();
      }
      store_outputs<V>(hooks_, round, [&](auto store) SPINDRIFT_INLINE_LAMBDA {
        if constexpr (Hooks::store_axis == Axis::along_line) {
          store_along(round, lines < lanes ? lines : lanes, store);
        } else {
          store_across(round, store);
        }
      });
    }
  }

 private:
  using V = Lanes<float>;
  using Seed = decltype(seed_of<V>(std::declval<Hooks>(), Site{}));
  using Channels = ChannelsOf<V, Hooks>;
  static constexpr int lanes = lane_count<V>;

  SPINDRIFT_INLINE Site site(int round, int lane, int index) const {
    return {tables_.length, batch_, round, first_line_ + lane, index};
  }

  SPINDRIFT_INLINE const Complex<V>& value(int channel, int index) const {
    return channels_[channel][tables_.output_places[index]];
  }

  SPINDRIFT_INLINE Channels output(int index) const {
    Channels values;
    SPINDRIFT_UNROLL
    for (int channel = 0; channel < Hooks::channels; ++channel) {
      values[channel] = {value(channel, index).re, value(channel, index).im};
    }
    return values;
  }

  /// By parts, which the compiler keeps in vector registers; a whole struct it copies in pieces.
  SPINDRIFT_INLINE void set_input(Complex<V>* line, int index, const Complex<V>& input) const {
    line[tables_.input_places[index]].re = input.re;
    line[tables_.input_places[index]].im = input.im;
  }

  SPINDRIFT_INLINE void load(int round) const {
    V tally = 0.0F;
    for (int index = 0; index < tables_.length; ++index) {
      Channels input = load_input<V>(hooks_, site(round, 0, index), seeds_[index], tally);
      SPINDRIFT_UNROLL
      for (int channel = 0; channel < Hooks::channels; ++channel) {
        set_input(channels_[channel], index, input[channel]);
      }
    }
    report_tally(hooks_, first_line_, hooks_.lines(batch_), tally);
  }

  SPINDRIFT_INLINE void transform() const {
    for (Complex<V>* channel : channels_) {
      run_stages<float>(tables_, channel);
    }
  }

  SPINDRIFT_INLINE void apply_gain(int round) {
    for (int index = 0; index < tables_.length; ++index) {
      Complex<V> gain = hooks_.template gain<V>(site(round, 0, index));
      set_input(spare_, index, turn_around<Hooks>(output(index), gain)[0]);
    }
    Complex<V>* filtered = spare_;
    spare_ = channels_[0];
    channels_[0] = filtered;
  }

  template <class Store>
  SPINDRIFT_INLINE void store_across(int round, Store store) const {
    for (int index = 0; index < tables_.length; ++index) {
      store(site(round, 0, index), output(index));
    }
  }

  template <class Store>
  SPINDRIFT_INLINE void store_along(int round, int lines, Store store) const {
    for (int first = 0; first < tables_.length; first += lanes) {
      Channels outputs[lanes];
      SPINDRIFT_UNROLL
      for (int channel = 0; channel < Hooks::channels; ++channel) {
        turn_square(channel, first, &Complex<V>::re, outputs);
        turn_square(channel, first, &Complex<V>::im, outputs);
      }
      for (int lane = 0; lane < lines; ++lane) {
        store(site(round, lane, first), outputs[lane]);
      }
    }
  }

  /// Gives each line its own vector of one part of the values from index `first` on.
  SPINDRIFT_INLINE void turn_square(int channel, int first, V Complex<V>::* part,
                                    Channels (&outputs)[lanes]) const {
    V square[lanes];
    SPINDRIFT_UNROLL
    for (int n = 0; n < lanes; ++n) {
      square[n] = value(channel, first + n).*part;
    }
    transpose(square);
    SPINDRIFT_UNROLL
    for (int lane = 0; lane < lanes; ++lane) {
      outputs[lane][channel].*part = square[lane];
    }
  }

  Hooks hooks_;
  LineTables tables_;
  int batch_;
  int first_line_;
  Complex<V>* channels_[Hooks::channels];
  Complex<V>* spare_;
  Seed* seeds_;
};

}  // namespace SPINDRIFT_INSTRUCTION_SET

template <InstructionSet Set, class Hooks>
void PassEntry<Set, Hooks>::run(const Task& task) {
  LineBundle<Hooks>(task).run();
  hwy::FlushStream();  // Other threads may see streamed stores only after this.
}

template <InstructionSet Set, class Body>
void ForEachEntry<Set, Body>::run(const Task& task) {
  const Body body = *static_cast<const Body*>(task.hooks);
  const Cell row = task.place;
  for (int x = 0; x < row.x; ++x) {
    const Cell cell{x, row.y, row.z};
    if constexpr (requires { body.template operator()<Lanes<float>>(cell); }) {
      body.template operator()<Lanes<float>>(cell);
    } else {
      body(cell);
    }
  }
}

}  // namespace spindrift::fft::cpu
