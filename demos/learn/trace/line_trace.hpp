#pragma once

#include <complex>
#include <span>
#include <vector>

#include "fft/kernels/stage.hpp"

namespace spindrift::learn {

using Value = std::complex<float>;
using Values = std::vector<Value>;

/// A forward transform on the host, by the GPU's own stages, twiddles and butterflies, with all
/// that it holds on the way.
class LineTrace {
 public:
  static constexpr int largest_radix = 16;

  explicit LineTrace(std::span<const int> radices);

  /// `input` is as long as the radices' product.
  void run(std::span<const Value> input);

  [[nodiscard]] const std::vector<fft::Stage>& stages() const { return stages_; }
  /// The line after so many stages.
  [[nodiscard]] const Values& after(int stages) const { return lines_.at(stages); }
  [[nodiscard]] const Values& output() const { return lines_.back(); }
  /// What input n of a butterfly is multiplied by.
  [[nodiscard]] Value twiddle(int stage, int butterfly, int n) const;

 private:
  std::vector<fft::Stage> stages_;
  std::vector<fft::Complex<float>> twiddles_;
  std::vector<Values> lines_;
};

/// The butterfly of a stage that writes an index.
int writer_of(fft::Stage stage, int index);

}  // namespace spindrift::learn
