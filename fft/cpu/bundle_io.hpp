#pragma once

#include "fft/cpu/lanes.hpp"
#include "fft/cpu/lines.hpp"

namespace spindrift::fft::cpu::inline SPINDRIFT_INSTRUCTION_SET {

/// Moves a bundle of lines between memory, where each lies wherever it does, and vectors with a
/// lane for each. A line is taken as a row of scalars, called words here.
template <class T>
class BundleMemory {
 public:
  using V = Lanes<T>;
  static constexpr int lanes = lane_count<V>;

  /// Lanes past the last line repeat it.
  SPINDRIFT_INLINE BundleMemory(const Lines& lines, bool input, int bundle)
      : step_((input ? lines.from : lines.to).step), words_(lines.words(input)) {
    const LinePlaces& places = input ? lines.from : lines.to;
    const Int64 first = Int64{bundle} * lanes;
    used_ = lines.count() - first < lanes ? static_cast<int>(lines.count() - first) : lanes;
    offsets_[0] = lines.offset(places, first);
    const bool evenly_spaced = first % lines.counts[0] + lanes <= lines.counts[0];
    for (int lane = 1; lane < lanes; ++lane) {
      if (evenly_spaced) {
        offsets_[lane] = offsets_[lane - 1] + places.strides[0];
      } else {
        offsets_[lane] = lane < used_ ? lines.offset(places, first + lane) : offsets_[lane - 1];
      }
      side_by_side_ = side_by_side_ && offsets_[lane] == offsets_[lane - 1] + 2;
    }
    side_by_side_ = side_by_side_ && words_ % 2 == 0;
  }

  /// Calls put(word, vector) for each word.
  template <class Put>
  SPINDRIFT_INLINE void load(const T* memory, Put put) const {
    if constexpr (lanes > 1) {
      constexpr typename V::Tag tag;
      if (side_by_side_) {
        for (int word = 0; word < words_; word += 2) {
          Complex<V> value;
          hn::LoadInterleaved2(tag, fetching_ahead(memory, word), value.re.raw, value.im.raw);
          put(word, value.re);
          put(word + 1, value.im);
        }
        return;
      }
      if (in_squares()) {
        for_squares([&](int first) SPINDRIFT_INLINE_LAMBDA {
          V square[lanes];
          SPINDRIFT_UNROLL
          for (int lane = 0; lane < lanes; ++lane) {
            square[lane] = hn::LoadU(tag, memory + offsets_[lane] + first);
          }
          transpose(square);
          SPINDRIFT_UNROLL
          for (int n = 0; n < lanes; ++n) {
            put(first + n, square[n]);
          }
        });
        return;
      }
    }
    for (int word = 0; word < words_; ++word) {
      Scalars scalars;
      for (int lane = 0; lane < lanes; ++lane) {
        scalars.of[lane] = memory[place(lane, word)];
      }
      put(word, __builtin_bit_cast(V, scalars));
    }
  }

  /// Stores get(word) for each word.
  template <class Get>
  SPINDRIFT_INLINE void store(T* memory, Get get) const {
    if constexpr (lanes > 1) {
      constexpr typename V::Tag tag;
      if (side_by_side_) {
        for (int word = 0; word < words_; word += 2) {
          hn::StoreInterleaved2(get(word).raw, get(word + 1).raw, tag,
                                fetching_ahead(memory, word));
        }
        return;
      }
      if (in_squares()) {
        for_squares([&](int first) SPINDRIFT_INLINE_LAMBDA {
          V square[lanes];
          SPINDRIFT_UNROLL
          for (int n = 0; n < lanes; ++n) {
            square[n] = get(first + n);
          }
          transpose(square);
          SPINDRIFT_UNROLL
          for (int lane = 0; lane < lanes; ++lane) {
            if (lane < used_) {
              hn::StoreU(square[lane].raw, tag, memory + offsets_[lane] + first);
            }
          }
        });
        return;
      }
    }
    for (int word = 0; word < words_; ++word) {
      const auto scalars = __builtin_bit_cast(Scalars, get(word));
      for (int lane = 0; lane < used_; ++lane) {
        memory[place(lane, word)] = scalars.of[lane];
      }
    }
  }

 private:
  struct Scalars {
    T of[lanes];
  };

  SPINDRIFT_INLINE Int64 place(int lane, int word) const {
    return offsets_[lane] + (word >> 1) * step_ + (word & 1);
  }

  /// The first lane's word. A processor does not see a stride of a page or more coming.
  template <class Word>
  SPINDRIFT_INLINE Word* fetching_ahead(Word* memory, int word) const {
    constexpr int ahead = 16;
    const Word* later = memory + place(0, word + ahead < words_ ? word + ahead : word);
    __builtin_prefetch(later);
    __builtin_prefetch(later + lanes);
    __builtin_prefetch(later + 2 * lanes - 1);
    return memory + place(0, word);
  }

  SPINDRIFT_INLINE bool in_squares() const { return step_ == 2 && words_ >= lanes; }

  /// The last square overlaps the one before it, rather than being cut short.
  template <class Visit>
  SPINDRIFT_INLINE void for_squares(Visit visit) const {
    for (int first = 0; first < words_; first += lanes) {
      visit(first + lanes <= words_ ? first : words_ - lanes);
    }
  }

  Int64 offsets_[lanes];
  Int64 step_;
  int words_;
  int used_;
  bool side_by_side_ = true;
};

}  // namespace spindrift::fft::cpu::inline SPINDRIFT_INSTRUCTION_SET
