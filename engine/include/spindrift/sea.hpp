#pragma once

#include <complex>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "spindrift/device.hpp"
#include "spindrift/memory.hpp"
#include "spindrift/pimpl.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift {

/// The eight fields come as two planes of four-channel texels, each [cascade][z][x]. Sample
/// (z, x) of a tile of side L rests at (x L / N, z L / N). The D terms include the chop factor.
enum class Plane {
  displacement,  ///< Dx, height, Dz, Dxz
  slope,         ///< slope x, slope z, Dxx, Dzz
  foam,          ///< Of an Ocean only, as two halves. See Ocean::foam_blend().
};

/// A simulated sea. It needs no OpenGL; an Ocean shows one. Any thread may call any member.
class Sea {
 public:
  /// Compiles kernels and allocates, which can take a second: a view does it on a worker thread.
  Sea(const Device& device, const SeaSettings& settings);
  Sea(Sea&&) noexcept;
  Sea& operator=(Sea&&) noexcept;
  ~Sea();

  /// With the lengths of the tiles in use.
  [[nodiscard]] SeaSettings settings() const;
  /// With the same resolution and number of tiles this is quick enough for a slider. Otherwise it
  /// is as slow as the constructor. If it throws, the sea stays as it was.
  void change(const SeaSettings& settings);

  /// Floats in both planes together: 2 x cascades x N x N x 4.
  [[nodiscard]] std::size_t field_count() const;
  /// The fields at a time in seconds, as [plane][cascade][z][x][4], in host memory.
  void read(double seconds, std::span<float> fields);
  /// With the foam, from 0 to 1, as [cascade][z][x]. It depends only on the settings and the time:
  /// a later time goes on from the last one, and any other replays the four seconds before it.
  void read(double seconds, std::span<float> fields, std::span<float> foam);
  /// The fields in the device's memory, aligned to 16 bytes. Returns without waiting for a GPU.
  void write(double seconds, DeviceView<float> fields);

  /// h0, in the layout of SeaSettings::amplitudes. DC holds half of the mean height, which makes up
  /// for the lowering of the mean level by chop.
  [[nodiscard]] std::vector<std::complex<float>> amplitudes() const;
  /// Significant wave height in metres that the grids hold: 4 sqrt(sum of the cells' variances).
  [[nodiscard]] double resolved_height() const;

 private:
  friend class Ocean;
  struct Parts;
  detail::Pimpl<std::unique_ptr<Parts>, "Sea"> parts_;
};

}  // namespace spindrift
