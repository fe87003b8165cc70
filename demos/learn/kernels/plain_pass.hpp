#pragma once

#include "fft/kernels/hooks.hpp"
#include "fft/kernels/line_array.hpp"

// Hooks that only load and store, so that the GPU's scheduler can be seen alone.

namespace spindrift::learn {

using fft::Complex;
using fft::Site;

enum class Lines { rows, columns };

enum class Layout {
  row_by_row,
  row_pairs,  ///< A LineArray, as between the ocean's passes.
};

/// A value of an array that has `count` lines.
SPINDRIFT_INLINE Complex<float>& value_at(Complex<float>* array, Layout layout, Lines lines,
                                          int count, Site site) {
  const bool rows = lines == Lines::rows;
  const int x = rows ? site.index : site.line;
  const int y = rows ? site.line : site.index;
  const int width = rows ? site.length : count;
  return layout == Layout::row_pairs ? fft::LineArray<Complex>{&array->re}.at<float>(y, x, width)
                                     : array[y * width + x];
}

/// What all the hooks below hold.
struct Arrays {
  Complex<float>* from;
  Complex<float>* to;
  int count;  ///< Of lines.
  int step;   ///< From an array to the next. Each channel of each batch has one.
};

template <Lines Along, Layout Order, int Channels>
struct PlainPass {
  static constexpr auto direction = fft::Direction::forward;
  static constexpr int rounds = 1;
  static constexpr int channels = Channels;

  Arrays arrays;

  SPINDRIFT_INLINE int lines(int /*batch*/) const { return arrays.count; }

  template <class V>
  SPINDRIFT_INLINE fft::Pack<Complex<V>, Channels> load(Site site) const {
    fft::Pack<Complex<V>, Channels> values;
    SPINDRIFT_UNROLL
    for (int channel = 0; channel < Channels; ++channel) {
      values[channel] = at(arrays.from, site, channel);
    }
    return values;
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const fft::Pack<Complex<V>, Channels>& values) const {
    SPINDRIFT_UNROLL
    for (int channel = 0; channel < Channels; ++channel) {
      at(arrays.to, site, channel) = values[channel];
    }
  }

 private:
  SPINDRIFT_INLINE Complex<float>& at(Complex<float>* first, Site site, int channel) const {
    const fft::Int64 array = site.batch * Channels + channel;
    return value_at(first + array * arrays.step, Order, Along, arrays.count, site);
  }
};

template <class Hooks>
struct Inverse : Hooks {
  static constexpr auto direction = fft::Direction::inverse;
};

template <class Hooks>
struct WithoutPadding : Hooks {
  static constexpr bool padded = false;
};

/// A value in a thread's registers.
struct Sighting {
  Complex<float> value;
  unsigned thread;
};

/// Notes what the last channel holds after each stage. The lines must fill their blocks.
template <class Hooks>
struct Watched : Hooks {
  Sighting* sightings;  ///< [stage][line][index]

  SPINDRIFT_INLINE void observe(int stage, unsigned thread, Site site,
                                const fft::ChannelsOf<float, Hooks>& values) const {
    sightings[(stage * this->arrays.count + site.line) * site.length + site.index] = {
        values[Hooks::channels - 1], thread};
  }
};

}  // namespace spindrift::learn
