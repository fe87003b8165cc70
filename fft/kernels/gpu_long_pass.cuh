#pragma once

#include "fft/kernels/block_shape.cuh"

// The GPU's scheduler for lines that fit neither its registers nor its shared memory. As on the
// CPU, the stages go to and fro between two buffers; each block has its own pair in device memory,
// and takes one group of lines after another.

namespace spindrift::fft {

template <class Shape, class Hooks>
class LongLines {
 public:
  SPINDRIFT_INLINE LongLines(const Hooks& hooks, const Complex<float>* twiddles,
                             Complex<float>* scratch)
      : hooks_(hooks),
        twiddles_(twiddles),
        line_(scratch + Int64{2} * blockIdx.x * buffer + threadIdx.x % Shape::lines),
        spare_(line_ + buffer) {}

  /// Threads past the last line are not `active`, and only keep the others company at barriers.
  SPINDRIFT_INLINE void run(Site site, bool active) {
    active_ = active;
    float tally = 0;
    for_indices(Shape::length, [&](int index) {
      site.index = index;
      set(index, load_input<float>(hooks_, site, seed_of<float>(hooks_, site), tally));
    });
    report_tally(hooks_, site.line, hooks_.lines(site.batch), tally);
    run_stages<0>(site);
    store_outputs<float>(hooks_, site.round, [&](auto store) {
      for_indices(Shape::length, [&](int index) {
        site.index = index;
        store(site, get(index));
      });
    });
  }

 private:
  static constexpr int buffer = Hooks::channels * Shape::length * Shape::lines;

  SPINDRIFT_INLINE static int place(int channel, int index) {
    return (channel * Shape::length + index) * Shape::lines;
  }

  /// Shares the indices among the line's threads, and waits for all of them.
  template <class Visit>
  SPINDRIFT_INLINE void for_indices(int count, Visit visit) const {
    for (int index = threadIdx.x / Shape::lines; active_ && index < count;
         index += Shape::threads) {
      visit(index);
    }
    __syncthreads();
  }

  SPINDRIFT_INLINE ChannelsOf<float, Hooks> get(int index) const {
    ChannelsOf<float, Hooks> value;
    SPINDRIFT_UNROLL
    for (int channel = 0; channel < Hooks::channels; ++channel) {
      value[channel] = line_[place(channel, index)];
    }
    return value;
  }

  SPINDRIFT_INLINE void set(int index, const ChannelsOf<float, Hooks>& value) const {
    SPINDRIFT_UNROLL
    for (int channel = 0; channel < Hooks::channels; ++channel) {
      line_[place(channel, index)] = value[channel];
    }
  }

  template <int Number>
  SPINDRIFT_INLINE void run_stages(Site site) {
    if constexpr (Number == Shape::stages) {
      for_indices(Shape::length, [&](int index) {
        site.index = index;
        set(index, turn_around<Hooks>(get(index), hooks_.template gain<float>(site)));
      });
    }
    for_indices(Hooks::channels * Shape::stage(Number).butterflies(), [&](int task) {
      constexpr Stage stage = Shape::stage(Number);
      const int channel = task / stage.butterflies();
      const int butterfly = task % stage.butterflies();
      Complex<float> x[stage.radix];
      SPINDRIFT_UNROLL
      for (int n = 0; n < stage.radix; ++n) {
        x[n] = line_[place(channel, stage.reads(butterfly)[n])];
      }
      Twiddles<Shape, Number>(twiddles_, butterfly).run_butterfly(x);
      SPINDRIFT_UNROLL
      for (int n = 0; n < stage.radix; ++n) {
        spare_[place(channel, stage.writes(butterfly)[n])] = x[n];
      }
    });
    Complex<float>* result = spare_;
    spare_ = line_;
    line_ = result;
    if constexpr (Number < last_stage<Shape, Hooks>) {
      run_stages<Number + 1>(site);
    }
  }

  const Hooks& hooks_;
  const Complex<float>* twiddles_;
  Complex<float>* line_;
  Complex<float>* spare_;
  bool active_ = false;
};

/// `size` is the most lines, and the batches.
template <class Hooks, class Shape>
__global__ void __launch_bounds__(Shape::threads* Shape::lines, Shape::resident_blocks)
    long_pass_kernel(const SPINDRIFT_GRID_CONSTANT Hooks hooks, const Complex<float>* twiddles,
                     Complex<float>* scratch, Cell size) {
  wait_for_earlier_kernels();
  LongLines<Shape, Hooks> lines(hooks, twiddles, scratch);
  const int groups = (size.x + Shape::lines - 1) / Shape::lines;
  for (int task = blockIdx.x; task < groups * Hooks::rounds * size.y; task += gridDim.x) {
    const int batch = task / Hooks::rounds / groups;
    const int line = task / Hooks::rounds % groups * Shape::lines + threadIdx.x % Shape::lines;
    lines.run({Shape::length, batch, task % Hooks::rounds, line, 0}, line < hooks.lines(batch));
  }
}

}  // namespace spindrift::fft
