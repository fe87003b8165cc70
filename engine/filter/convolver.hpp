#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "engine/filter/extension.hpp"
#include "engine/filter/gain_builder.hpp"

namespace spindrift::filter {

/// The pictures that a stage's passes are compiled for.
struct Codes {
  PixelCode input;
  PixelCode output;
};

/// What differs from one convolution to the next.
struct Convolution {
  Pixels source;
  Pixels target;
  const Extension& extension;
  unsigned* replaced;
  bool correlates = false;
  float strength = 0;  ///< Of bloom.
};

/// The three passes of a blueprint, with their memory and their gains.
class Convolver {
 public:
  Convolver(const Canvas& canvas, const Blueprint& blueprint, Codes codes);

  /// Does nothing if it has the gains of these operations already.
  void set_gains(std::span<const Operation> operations);
  void run(const Convolution& job) const;

 private:
  struct Kernels {
    std::function<void(const RowsOutArguments&, int rows)> rows_out;
    fft::Pass<Columns<>> columns;
    std::function<void(const RowsBackArguments&, int rows)> rows_back;
  };

  /// Whether the spectra fit the cache, so that all else had better go past it.
  [[nodiscard]] bool streams() const;
  [[nodiscard]] fft::LineArray<Complex> gain(int number) const;

  Canvas canvas_;
  Blueprint blueprint_;
  Spectra spectra_;
  DeviceArray<float> spectra_memory_;
  DeviceArray<float> gains_;
  std::unique_ptr<GainBuilder> builder_;  ///< Kept only for sliders: it is as large as all else.
  std::vector<Operation> operations_;
  Kernels kernels_;
};

}  // namespace spindrift::filter
