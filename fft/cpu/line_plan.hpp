#pragma once

#include <complex>
#include <vector>

#include "fft/cpu/entry.hpp"

namespace spindrift::fft::cpu {

/// Owns the tables for lines of one length.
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
  std::vector<std::complex<float>> twiddles_;
  LineTables tables_{};
};

}  // namespace spindrift::fft::cpu
