#pragma once

#include <string_view>
#include <vector>

#include "demos/ocean/live_ocean.hpp"

namespace spindrift::demo {

/// The keys and widgets that edit a wish. Every edit leaves it valid.
class SeaControls {
 public:
  static constexpr const char* help =
      "- +       wind\n"
      ", .       direction\n"
      "c C       chop\n"
      "t         spectrum\n"
      "[ ]       resolution\n"
      "n N       cascades\n"
      "b         back end\n";

  /// With `one_tile` the number of cascades cannot change. Where `first` has the user's own
  /// amplitudes, only the chop and the back end can.
  SeaControls(const SeaSettings& first, bool one_tile);

  void apply_keys(std::string_view typed, LiveOcean::Wish& wish) const;
  void widgets(LiveOcean::Wish& wish) const;

 private:
  void apply_spectrum_key(char key, SeaSettings& settings) const;
  void spectrum_widgets(SeaSettings& settings) const;
  void set_cascades(SeaSettings& settings, int count) const;

  std::vector<double> tiles_;  // A sea of n cascades takes the first n.
};

}  // namespace spindrift::demo
