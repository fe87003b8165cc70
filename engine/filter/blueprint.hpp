#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "spindrift/device.hpp"
#include "spindrift/filter_settings.hpp"

namespace spindrift::filter {

/// What is the same for all stages of a filter.
struct Canvas {
  Device device;
  int width;
  int height;
  int channels;  ///< That are filtered.
  int colours;   ///< The same, or one less if the last is alpha.
  int reserved_reach;
  bool timed = true;
};

/// How one axis is padded.
struct Padded {
  int length;
  /// If not 0, the operations reach so far that their response is folded into this period, which
  /// makes it finite. Where the extended picture has that period too, nothing is lost.
  int period;

  bool operator==(const Padded&) const = default;
};

enum class StageKind { linear, richardson_lucy, bloom };

/// All that decides a stage's plans, kernels and memory. Operations with the same blueprint can
/// replace each other in a frame.
struct Blueprint {
  StageKind kind;
  Padded x;
  Padded y;
  int margin_x;  ///< Richardson-Lucy only: how far the picture is extended.
  int margin_y;
  int colour_gains;  ///< 1, or one for each colour.
  bool alpha_gain;   ///< Alpha needs a gain of its own.
  bool has_spectra;
  std::size_t table_floats;

  [[nodiscard]] int gains() const { return colour_gains + (alpha_gain ? 1 : 0); }
  bool operator==(const Blueprint&) const = default;
};

/// The operations of each stage: a run of linear ones, or one that is not.
std::vector<std::span<const Operation>> split_into_stages(const FilterSettings& settings);

/// Throws if a table's channels do not suit the picture, or if it would be padded past the limit.
Blueprint draw_up(const Canvas& canvas, std::span<const Operation> operations, Boundary boundary);

}  // namespace spindrift::filter
