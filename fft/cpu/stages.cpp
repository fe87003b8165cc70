#include "fft/cpu/stages.hpp"

namespace spindrift::fft::cpu::inline SPINDRIFT_INSTRUCTION_SET {
namespace {

static_assert(lane_count<Lanes<float>> == lanes_of(this_set, sizeof(float)),
              "The compiler's flags do not give Highway the width of this instruction set");

template <class T>
struct Twiddles {
  const Complex<T>* table;
  Run places;

  SPINDRIFT_INLINE const Complex<T>& operator[](int n) const { return table[places[n]]; }
};

/// Values `first` to `first + count` of a line, which some first stages keep among themselves.
struct Part {
  int first;
  int count;
};

template <bool First, int Radix, class V>
[[gnu::noinline]] void run_stage(const StageTable& table, const Complex<ScalarOf<V>>* twiddles,
                                 Complex<V>* line, Part part) {
  // Copies, which no store can be thought to change.
  const int step = table.step;
  const int span = table.stage.span;
  const ButterflyPlaces* begin = table.places + part.first / Radix;
  const ButterflyPlaces* end = begin + part.count / Radix;
  for (const ButterflyPlaces* places = begin; places != end; ++places) {
    Complex<V>* values = line + places->value;
    Complex<V> x[Radix];
    SPINDRIFT_UNROLL
    for (int n = 0; n < Radix; ++n) {
      x[n] = {values[n * step].re, values[n * step].im};
    }
    twiddle_and_butterfly<First>(x, Twiddles<ScalarOf<V>>{twiddles, {places->twiddle, span}});
    SPINDRIFT_UNROLL
    for (int n = 0; n < Radix; ++n) {
      values[n * step].re = x[n].re;
      values[n * step].im = x[n].im;
    }
  }
}

template <int Radix = 2, class V>
void run_stage_of(const StageTable& table, const Complex<ScalarOf<V>>* twiddles, Complex<V>* line,
                  Part part) {
  if (table.stage.radix != Radix) {
    if constexpr (Radix < largest_radix) {
      run_stage_of<Radix + 1>(table, twiddles, line, part);
    }
  } else if (table.stage.span == 1) {
    run_stage<true, Radix>(table, twiddles, line, part);
  } else {
    run_stage<false, Radix>(table, twiddles, line, part);
  }
}

/// The first `stages` stages. Those before the last go piece by piece until a piece fits the
/// nearest cache.
template <class V>
void run_part(const LineTables& tables, int stages, Complex<V>* line, Part part) {
  constexpr std::size_t cached_bytes = 24 << 10;
  int stage = 0;
  if (stages > 1 && part.count * sizeof(Complex<V>) > cached_bytes) {
    stage = stages - 1;
    const int piece = tables.stages[stage].stage.span;
    for (int first = part.first; first < part.first + part.count; first += piece) {
      run_part(tables, stage, line, {first, piece});
    }
  }
  for (; stage < stages; ++stage) {
    run_stage_of(tables.stages[stage], static_cast<const Complex<ScalarOf<V>>*>(tables.twiddles),
                 line, part);
  }
}

}  // namespace

template <class T>
void run_stages(const LineTables& tables, Complex<Lanes<T>>* line) {
  run_part(tables, tables.stage_count, line, {0, tables.length});
}

template void run_stages<float>(const LineTables&, Complex<Lanes<float>>*);
template void run_stages<double>(const LineTables&, Complex<Lanes<double>>*);

}  // namespace spindrift::fft::cpu::inline SPINDRIFT_INSTRUCTION_SET
