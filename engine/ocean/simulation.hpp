#pragma once

#include <complex>
#include <span>
#include <vector>

#include "engine/ocean/kernels/passes.hpp"
#include "engine/ocean/model.hpp"
#include "fft/pass.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift::ocean {

/// What the transforms give.
enum class Output {
  samples,
  /// For the cascades that need it, the coefficients of a cubic B-spline through the samples. A
  /// coarse sea has much of its height in waves of a few samples, so its splines are on a grid
  /// twice as fine.
  spline,
};

/// The kernels and memory for one resolution and number of cascades. One thread at a time.
class Simulation {
 public:
  /// The settings must be valid, here and in retune().
  Simulation(const Device& device, const SeaSettings& settings, Output output = Output::samples);

  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] const SeaSettings& settings() const { return model_.settings(); }
  [[nodiscard]] const Model& model() const { return model_; }
  /// Of the transforms.
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int cascades() const { return model_.cascades(); }

  [[nodiscard]] std::size_t cells() const { return std::size_t{1} * cascades() * size() * size(); }

  /// Whether retune() can take these settings.
  [[nodiscard]] bool has_grid_for(const SeaSettings& settings) const;
  /// Rebuilds the spectrum. A frame that was begun is finished with the old settings.
  void retune(const SeaSettings& settings);

  /// The first pass, into memory of our own.
  void begin_frame(double seconds);
  /// The second pass, into a sink for each plane of fields. It may be repeated.
  void finish_frame(std::span<const fft::Sink, 2> sinks);
  /// The same into device memory, as [plane][cascade][z][x].
  void finish_frame(fft::Texel<float>* fields);

  /// For other passes over the same waves. They use the memory of a frame that was begun.
  [[nodiscard]] ColumnPass columns_at(double seconds) const;
  [[nodiscard]] const Rows& rows() const { return rows_; }
  [[nodiscard]] int busy_columns() const;
  /// See FillWaveTable::splines.
  [[nodiscard]] unsigned splines() const { return splines_; }

  /// This and the next are for Output::samples.
  [[nodiscard]] std::vector<std::complex<float>> amplitudes() const;
  [[nodiscard]] double resolved_height();

 private:
  struct Kernels {
    fft::ForEach<FillWaveTable> fill;
    fft::ForEach<SumVariance> sum;
    fft::Pass<ColumnPass> column_pass;
    fft::Pass<DeepColumnPass> deep_column_pass;
    fft::Pass<RowPass> row_pass;
  };

  void fill_table();

  Device device_;
  Model model_;
  Output output_;
  int size_;
  unsigned splines_ = 0;
  WaveSource source_{};  ///< The model's, with its tables on the device.

  // Memory comes before the kernels, so that a size that does not fit fails at once.
  DeviceArray<float> waves_;
  DeviceArray<float> frequencies_;
  DeviceArray<float> orbits_;
  DeviceArray<float> handover_;
  DeviceArray<std::complex<float>> given_;
  DeviceArray<MeasuredRow> measured_;
  DeviceArray<float> sums_;

  Kernels kernels_;

  ColumnPass columns_{};
  Rows rows_{};
  RowPass rows_of_frame_{};
};

}  // namespace spindrift::ocean
