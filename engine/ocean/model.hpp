#pragma once

#include <span>
#include <vector>

#include "engine/ocean/moments.hpp"
#include "engine/ocean/sea_state.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift::ocean {

/// Valid settings as the constants that the kernels take, and what follows from them on the host.
class Model {
 public:
  explicit Model(const SeaSettings& settings);

  /// With the lengths of the tiles.
  [[nodiscard]] const SeaSettings& settings() const { return settings_; }
  [[nodiscard]] const SeaState& state() const { return state_; }
  /// Its pointers are to host memory, which the model and its copies keep alive.
  [[nodiscard]] const WaveSource& source() const { return source_; }
  [[nodiscard]] std::span<const MeasuredRow> rows() const;
  [[nodiscard]] int cascades() const { return static_cast<int>(moments_.size()); }

  /// Whether the waves are single lines, with no density between them.
  [[nodiscard]] bool is_discrete() const;
  /// The wave numbers that a cascade's grid holds. In a crossfade its edges lie between the two.
  [[nodiscard]] Range band(int cascade) const;
  [[nodiscard]] const Moments& moments(int cascade) const { return moments_.at(cascade); }
  /// The significant height of all cascades' bands.
  [[nodiscard]] double held_height() const;

 private:
  SeaSettings settings_;
  SeaState state_;
  WaveSource source_{};
  std::vector<Moments> moments_;
};

}  // namespace spindrift::ocean
