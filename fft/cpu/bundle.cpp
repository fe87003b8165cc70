// Compiled once for each instruction set.

#include "fft/cpu/bundle.hpp"

#include "fft/cpu/bundle_io.hpp"
#include "fft/cpu/stages.hpp"

namespace spindrift::fft::cpu {
inline namespace SPINDRIFT_INSTRUCTION_SET {
namespace {

/// A line of vectors in natural order, which transform_line() reads and overwrites.
template <class V>
struct Staged {
  V* words;

  SPINDRIFT_INLINE Complex<V> get(int k) const { return {words[2 * k], words[2 * k + 1]}; }
  SPINDRIFT_INLINE V get_real(int k) const { return words[k]; }
  SPINDRIFT_INLINE void set(int k, const Complex<V>& value) const {
    words[2 * k] = value.re;
    words[2 * k + 1] = value.im;
  }
  SPINDRIFT_INLINE void set_real(int k, V value) const { words[k] = value; }
};

template <class T>
class Bundle {
 public:
  using V = Lanes<T>;

  explicit Bundle(const Task& task)
      : job_(*static_cast<const BundleJob<T>*>(task.hooks)),
        tables_(*task.tables),
        number_(task.place.x),
        line_(reinterpret_cast<Complex<V>*>(task.scratch)),
        spare_(line_ + tables_.padded_length),
        staged_(reinterpret_cast<V*>(spare_ + tables_.padded_length)) {}

  void run() {
    if (job_.recipe.kind == LineKind::complex && job_.recipe.chirp == nullptr) {
      load(reinterpret_cast<V*>(line_), places(tables_.input_places));
      run_stages<T>(tables_, line_);
      store(reinterpret_cast<V*>(line_), places(tables_.output_places));
    } else {
      const auto natural = [](int k) { return k; };
      load(staged_, natural);
      transform_line<V>(job_.recipe, *this, Staged<V>{staged_});
      store(staged_, natural);
    }
  }

  /// The `smooth` of any_length.hpp.
  template <class Input>
  SPINDRIFT_INLINE auto operator()(Input input) {
    const Staged<V> next{reinterpret_cast<V*>(spare_)};
    const int* inputs = tables_.input_places;
    for (int k = 0, length = tables_.length; k < length; ++k) {
      next.set(inputs[k], input(k));
    }
    spare_ = line_;
    line_ = reinterpret_cast<Complex<V>*>(next.words);
    run_stages<T>(tables_, line_);
    return [result = Staged<V>{reinterpret_cast<V*>(line_)}, outputs = tables_.output_places](int k)
               SPINDRIFT_INLINE_LAMBDA { return result.get(outputs[k]); };
  }

 private:
  static auto places(const int* table) {
    return [table](int k) { return table[k]; };
  }

  /// An inverse transform is a forward one with real and imaginary parts swapped on both sides.
  template <class Place>
  SPINDRIFT_INLINE auto word_in(V* buffer, Place place) const {
    return [buffer, place, swap = job_.lines.inverse ? 1 : 0](int word)
               SPINDRIFT_INLINE_LAMBDA -> V& {
                 return buffer[2 * place(word >> 1) + ((word & 1) ^ swap)];
               };
  }

  template <class Place>
  void load(V* buffer, Place place) const {
    const auto at = word_in(buffer, place);
    BundleMemory<T>(job_.lines, true, number_)
        .load(job_.from, [&](int word, V value) SPINDRIFT_INLINE_LAMBDA { at(word) = value; });
  }

  template <class Place>
  void store(V* buffer, Place place) const {
    if (job_.twist.of_bundle != nullptr) {
      twist(Staged<V>{buffer}, place);
    }
    const auto at = word_in(buffer, place);
    const V scale = static_cast<T>(job_.lines.scale);
    BundleMemory<T>(job_.lines, false, number_)
        .store(job_.to, [&](int word) SPINDRIFT_INLINE_LAMBDA { return at(word) * scale; });
  }

  template <class Place>
  void twist(Staged<V> line, Place place) const {
    const int length = job_.lines.length;
    const Complex<T>* of_bundle = job_.twist.of_bundle + Int64{number_} * length;
    const auto* of_lane = reinterpret_cast<const V*>(job_.twist.of_lane);
    for (int k = 0; k < length; ++k) {
      Complex<V> turn = Complex<V>{of_lane[2 * k], of_lane[2 * k + 1]} * of_bundle[k];
      line.set(place(k), line.get(place(k)) * turn);
    }
  }

  const BundleJob<T>& job_;
  const LineTables& tables_;
  int number_;
  Complex<V>* line_;
  Complex<V>* spare_;
  V* staged_;
};

}  // namespace
}  // namespace SPINDRIFT_INSTRUCTION_SET

template <InstructionSet Set, class T>
void BundleEntry<Set, T>::run(const Task& task) {
  Bundle<T>(task).run();
}

template struct BundleEntry<this_set, float>;
template struct BundleEntry<this_set, double>;

}  // namespace spindrift::fft::cpu
