#pragma once

#include <string_view>
#include <vector>

#include "demos/ocean/live_ocean.hpp"
#include "demos/view/view.hpp"

namespace spindrift::demo {

/// The keys and widgets that edit a wish. Every edit leaves it valid.
class SeaControls {
 public:
  [[nodiscard]] static std::vector<Key> keys();

  /// With `one_tile` the number of cascades cannot change. Where `first` has the user's own
  /// amplitudes, neither can the spectrum or the grid.
  SeaControls(const SeaSettings& first, bool one_tile);

  void apply_keys(std::string_view typed, LiveOcean::Wish& wish) const;
  void widgets(LiveOcean::Wish& wish) const;

 private:
  void apply_spectrum_key(char key, SeaSettings& settings) const;
  void grid_widgets(SeaSettings& settings) const;
  void set_cascades(SeaSettings& settings, int count) const;

  std::vector<double> tiles_;  // A sea of n cascades takes the first n.
};

}  // namespace spindrift::demo
