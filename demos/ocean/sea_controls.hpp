#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "demos/ocean/live_ocean.hpp"
#include "demos/view/view.hpp"

namespace spindrift::demo {

/// The keys and widgets that edit a wish. Every edit leaves it valid. Given amplitudes fix the
/// spectrum and the grid, a buoy's record fixes the wind, and the classic scene has one tile.
class SeaControls {
 public:
  [[nodiscard]] static std::vector<Key> keys();

  void apply_keys(std::string_view typed, LiveOcean::Wish& wish);
  void widgets(LiveOcean::Wish& wish);

 private:
  void apply_grid_key(char key, LiveOcean::Wish& wish);
  void grid_widgets(LiveOcean::Wish& wish);
  void loss_widgets(const SeaSettings& settings);
  /// Automatic tiles become the user's own.
  void set_cascades(LiveOcean::Wish& wish, int count);

  std::vector<double> tiles_;  // A sea of n cascades takes the first n.
  std::optional<SeaSettings> checked_;
  std::vector<std::string> losses_;  // Of `checked_`.
};

}  // namespace spindrift::demo
