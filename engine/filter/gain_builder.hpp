#pragma once

#include <complex>
#include <optional>
#include <span>

#include "engine/filter/blueprint.hpp"
#include "engine/filter/kernels/gain.hpp"
#include "fft/pass.hpp"
#include "spindrift/plan.hpp"

namespace spindrift::filter {

/// Turns linear operations into one gain on the device. Once made, it plans and allocates nothing.
class GainBuilder {
 public:
  GainBuilder(const Device& device, const Blueprint& blueprint);

  /// The gain for one colour, or with none, for alpha. It includes the transforms' scale.
  void build(std::span<const Operation> operations, std::optional<int> colour,
             fft::LineArray<Complex> gains);

 private:
  struct Kernels {
    fft::ForEach<LayKernel> lay;
    fft::ForEach<ApplyFactor> apply;
    fft::ForEach<StoreGain> store;
  };

  using Values = DeviceArray<std::complex<float>>;

  void apply(const Operation& operation, int colour);
  void multiply(ApplyFactor factor);
  void multiply_by_kernel(const Table& kernel, int colour, ApplyFactor factor, double scale = 1);
  void multiply_by_function(const Gain::Function& function);
  Taps send(const Table& table, int colour);
  void transform_kernel(const ComplexPlan<float>& plan, const Grid& grid, const Taps& taps,
                        double scale);

  Device device_;
  Grid passes_;  ///< The frequencies that the passes have.
  Grid grid_;    ///< Where the factors are multiplied: the same, unless the response is folded.
  Values total_;
  Values work_;
  DeviceArray<float> table_;
  Kernels kernels_;
  std::optional<ComplexPlan<float>> to_grid_;
  std::optional<ComplexPlan<float>> from_grid_;
  std::optional<ComplexPlan<float>> to_passes_;
  bool has_factor_ = false;
};

}  // namespace spindrift::filter
