#pragma once

#include <vector>

#include "fft/cpu/entry.hpp"

namespace spindrift::fft::cpu {

/// Whether the stages can take a length: it has no prime factor above largest_radix.
bool is_smooth(int length);

/// Owns the tables for lines of one smooth length. T is float or double.
template <class T>
class LinePlan {
 public:
  explicit LinePlan(int length);
  LinePlan(const LinePlan&) = delete;
  LinePlan& operator=(const LinePlan&) = delete;

  [[nodiscard]] const LineTables& tables() const { return tables_; }

 private:
  std::vector<std::vector<ButterflyPlaces>> places_;
  std::vector<StageTable> stages_;
  std::vector<int> input_places_;
  std::vector<int> output_places_;
  std::vector<Complex<T>> twiddles_;
  LineTables tables_{};
};

}  // namespace spindrift::fft::cpu
