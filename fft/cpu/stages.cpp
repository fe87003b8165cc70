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

template <bool First, int Radix, class V>
[[gnu::noinline]] void run_stage(const StageTable& table, const Complex<ScalarOf<V>>* twiddles,
                                 const Complex<V>* __restrict from, Complex<V>* __restrict to) {
  const StageTable stage = table;  // A copy, which no store can be thought to change.
  const ButterflyPlaces* end = stage.places + stage.stage.butterflies();
  for (const ButterflyPlaces* places = stage.places; places != end; ++places) {
    const Run reads{places->read, stage.read_step};
    const Run writes{places->write, stage.write_step};
    Complex<V> x[Radix];
    SPINDRIFT_UNROLL
    for (int n = 0; n < Radix; ++n) {
      x[n] = {from[reads[n]].re, from[reads[n]].im};
    }
    twiddle_and_butterfly<First>(
        x, Twiddles<ScalarOf<V>>{twiddles, {places->twiddle, stage.stage.span}});
    SPINDRIFT_UNROLL
    for (int n = 0; n < Radix; ++n) {
      to[writes[n]].re = x[n].re;
      to[writes[n]].im = x[n].im;
    }
  }
}

template <int Radix = 2, class V>
void run_stage_of(const StageTable& table, const Complex<ScalarOf<V>>* twiddles,
                  const Complex<V>* from, Complex<V>* to) {
  if (table.stage.radix != Radix) {
    if constexpr (Radix < largest_radix) {
      run_stage_of<Radix + 1>(table, twiddles, from, to);
    }
  } else if (table.stage.span == 1) {
    run_stage<true, Radix>(table, twiddles, from, to);
  } else {
    run_stage<false, Radix>(table, twiddles, from, to);
  }
}

}  // namespace

template <class T>
void run_stages(const LineTables& tables, Complex<Lanes<T>>*& line, Complex<Lanes<T>>*& spare) {
  const auto* twiddles = static_cast<const Complex<T>*>(tables.twiddles);
  for (int stage = 0; stage < tables.stage_count; ++stage) {
    run_stage_of(tables.stages[stage], twiddles, line, spare);
    Complex<Lanes<T>>* result = spare;
    spare = line;
    line = result;
  }
}

template void run_stages<float>(const LineTables&, Complex<Lanes<float>>*&,
                                Complex<Lanes<float>>*&);
template void run_stages<double>(const LineTables&, Complex<Lanes<double>>*&,
                                 Complex<Lanes<double>>*&);

}  // namespace spindrift::fft::cpu::inline SPINDRIFT_INSTRUCTION_SET
