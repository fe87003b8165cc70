#include "demos/learn/trace/line_trace.hpp"

#include <algorithm>
#include <stdexcept>

#include "fft/kernels/block_shape.cuh"
#include "fft/twiddles.hpp"

namespace spindrift::learn {
namespace {

template <int Radix = 2>
void run_stage(fft::Stage stage, const fft::Complex<float>* table, const Values& from, Values& to) {
  if (stage.radix != Radix) {
    if constexpr (Radix < LineTrace::largest_radix) {
      return run_stage<Radix + 1>(stage, table, from, to);
    }
    throw std::invalid_argument("There is no butterfly of this radix.");
  }
  for (int butterfly = 0; butterfly < stage.butterflies(); ++butterfly) {
    fft::Complex<float> x[Radix];
    for (int n = 0; n < Radix; ++n) {
      const Value value = from[stage.reads(butterfly)[n]];
      x[n] = {value.real(), value.imag()};
    }
    const fft::TwiddlePowers twiddles(table, stage, butterfly);
    if (stage.span > 1) {
      fft::twiddle_and_butterfly<false>(x, twiddles);
    } else {
      fft::twiddle_and_butterfly<true>(x, twiddles);
    }
    for (int n = 0; n < Radix; ++n) {
      to[stage.writes(butterfly)[n]] = {x[n].re, x[n].im};
    }
  }
}

}  // namespace

LineTrace::LineTrace(std::span<const int> radices)
    : stages_(fft::stages_of(radices)),
      twiddles_(fft::twiddle_table<float>(radices)),
      lines_(radices.size() + 1, Values(twiddles_.size())) {}

void LineTrace::run(std::span<const Value> input) {
  if (input.size() != twiddles_.size()) {
    throw std::invalid_argument("The line has another length than its stages.");
  }
  std::ranges::copy(input, lines_.front().begin());
  for (std::size_t number = 0; number < stages_.size(); ++number) {
    run_stage(stages_[number], twiddles_.data(), lines_[number], lines_[number + 1]);
  }
}

Value LineTrace::twiddle(int stage, int butterfly, int n) const {
  const fft::Stage own = stages_.at(stage);
  if (n == 0 || own.span <= 1) {
    return 1;
  }
  const auto [re, im] = fft::TwiddlePowers(twiddles_.data(), own, butterfly)[n];
  return {re, im};
}

int writer_of(fft::Stage stage, int index) {
  for (int butterfly = 0; butterfly < stage.butterflies(); ++butterfly) {
    for (int n = 0; n < stage.radix; ++n) {
      if (stage.writes(butterfly)[n] == index) {
        return butterfly;
      }
    }
  }
  throw std::out_of_range("The index is not in the line.");
}

}  // namespace spindrift::learn
