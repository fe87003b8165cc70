#include "demos/ocean/sea_controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "demos/sea/spectrum_names.hpp"
#include "demos/view/widgets.hpp"

namespace spindrift::demo {
namespace {

/// Adds tiles up to the most cascades: smaller ones while the limits allow, then larger ones, then
/// ones in the widest gap.
std::vector<double> all_tiles(std::vector<double> tiles) {
  constexpr double ratio = 5.7;  // No whole number, so that the tiles do not repeat together.
  while (static_cast<double>(tiles.size()) < limits::cascades.high) {
    std::vector<double> sorted = tiles;
    std::ranges::sort(sorted);
    if (sorted.front() / ratio >= limits::tile.low) {
      tiles.push_back(sorted.front() / ratio);
    } else if (sorted.back() * ratio <= limits::tile.high) {
      tiles.push_back(sorted.back() * ratio);
    } else {
      std::size_t widest = 1;
      for (std::size_t i = 2; i < sorted.size(); ++i) {
        widest = sorted[i] / sorted[i - 1] > sorted[widest] / sorted[widest - 1] ? i : widest;
      }
      tiles.push_back(std::sqrt(sorted[widest] * sorted[widest - 1]));
    }
  }
  return tiles;
}

std::vector<int> resolutions() {
  std::vector<int> all;
  for (int n = static_cast<int>(limits::resolution.low); n <= limits::resolution.high; n *= 2) {
    all.push_back(n);
  }
  return all;
}

void apply_spectrum_key(char key, SeaSettings& settings) {
  if (key == ',' || key == '.') {
    settings.direction = std::remainder(settings.direction + (key == ',' ? -15 : 15), 360);
  } else if (settings.measured) {
    return;
  } else if (key == '-' || key == '+' || key == '=') {  // On many layouts, plus without Shift.
    settings.wind_speed = within(settings.wind_speed + (key == '-' ? -1 : 1), limits::wind_speed);
  } else if (key == 't') {
    settings.spectrum = static_cast<Spectrum>((static_cast<std::size_t>(settings.spectrum) + 1) %
                                              spectrum_names.size());
  }
}

void direction_widgets(SeaSettings& settings) {
  slider({"Towards", "Where the waves go: 0° is east, along +x, and 90° is south, along +z."},
         settings.direction, {-180, 180}, limits::direction, "%.0f°");
  combo({"Spreading",
         "How the waves fan out around that direction. Phillips's spectrum has its own."},
        settings.spreading,
        {Spreading::cos2, Spreading::mitsuyasu, Spreading::hasselmann, Spreading::donelan},
        [](Spreading spreading) { return name_of(spreading); });
}

void wind_widgets(SeaSettings& settings) {
  slider({"Wind", "Its speed ten metres above the water."}, settings.wind_speed, {0, 30},
         limits::wind_speed, "%.1f m/s");
  slider({"Fetch", "How far the wind has blown over open water. For JONSWAP and TMA."},
         settings.fetch_km, {1, 1000}, limits::fetch_km, "%.0f km", ImGuiSliderFlags_Logarithmic);
  combo({"Spectrum",
         "Pierson–Moskowitz (pm) is a fully grown sea, JONSWAP one that still grows, "
         "TMA the same in shallow water, and Phillips the usual one of computer graphics."},
        settings.spectrum,
        {Spectrum::phillips, Spectrum::pierson_moskowitz, Spectrum::jonswap, Spectrum::tma},
        [](Spectrum spectrum) { return name_of(spectrum); });
  direction_widgets(settings);

  heading("Swell");
  slider({"Height", "The significant height of long waves from a distant storm. 0 is none."},
         settings.swell_height, {0, 8}, limits::swell_height, "%.1f m");
  slider({"Period", "The time between the swell's crests."}, settings.swell_period, {5, 20},
         limits::swell_period, "%.1f s");
  slider({"Towards##swell", "Where the swell goes."}, settings.swell_direction, {-180, 180},
         limits::direction, "%.0f°");
}

void water_widgets(SeaSettings& settings) {
  heading("Water");
  slider({"Chop", "Scales the sideways motion that sharpens crests. 1 is as in nature."},
         settings.chop, {0, 2}, limits::chop, "%.2f × natural");
  slider({"Foam", "Scales the share of the sea that is white. 1 is what this wind gives at sea."},
         settings.foam, {0, 5}, limits::foam, "%.2f × natural");
  optional_slider({"Depth", "Shallow water slows and shortens the waves."}, settings.depth, 10,
                  {1, 60}, limits::depth, "%.1f m", "endless");
  optional_slider({"Loop", "Makes the sea repeat exactly after this time."}, settings.loop, 20,
                  {2, 120}, limits::loop, "%.0f s", "never");
}

}  // namespace

std::vector<Key> SeaControls::keys() {
  return {{"-  +", "wind"},       {",  .", "direction"}, {"c  C", "chop"}, {"t", "spectrum"},
          {"[  ]", "resolution"}, {"n  N", "cascades"},  {"b", "back end"}};
}

void SeaControls::apply_keys(std::string_view typed, LiveOcean::Wish& wish) {
  SeaSettings& sea = wish.settings;
  for (const char key : typed) {
    if (key == 'b') {
      wish.backend = wish.backend == Backend::cpu ? Backend::cuda : Backend::cpu;
    } else if (key == 'c' || key == 'C') {
      sea.chop = within(sea.chop + (key == 'c' ? -0.125 : 0.125), limits::chop);
    } else if (!sea.amplitudes) {
      apply_spectrum_key(key, sea);
      apply_grid_key(key, wish);
    }
  }
}

void SeaControls::apply_grid_key(char key, LiveOcean::Wish& wish) {
  SeaSettings& sea = wish.settings;
  if (key == '[' || key == ']') {
    sea.resolution =
        static_cast<int>(within(sea.resolution * (key == '[' ? 0.5 : 2), limits::resolution));
  } else if (key == 'n' || key == 'N') {
    set_cascades(wish, static_cast<int>(sea.tiles.size()) + (key == 'n' ? -1 : 1));
  }
}

void SeaControls::widgets(LiveOcean::Wish& wish) {
  SeaSettings& sea = wish.settings;
  if (sea.measured) {
    if (!std::ranges::all_of(*sea.measured, [](const MeasuredBand& band) {
          return band.directions || band.density == 0;
        })) {
      heading("Waves of no measured direction");
      direction_widgets(sea);
    }
  } else if (!sea.amplitudes) {
    wind_widgets(sea);
  }
  water_widgets(sea);
  heading("Simulation");
  if (!sea.amplitudes) {
    grid_widgets(wish);
  }
  combo({"Back end", "Where the sea is worked out. Both make the same one."}, wish.backend,
        {Backend::cuda, Backend::cpu}, [](Backend backend) { return to_string(backend); });
}

void SeaControls::grid_widgets(LiveOcean::Wish& wish) {
  SeaSettings& settings = wish.settings;
  combo({"Resolution", "Of each tile. A finer grid adds short waves, and keeps the long ones."},
        settings.resolution, resolutions(),
        [](int resolution) { return fmt::format("{0} × {0} samples", resolution); });
  if (wish.storage == Storage::texture) {
    int cascades = static_cast<int>(settings.tiles.size());
    slider({"Cascades", "Each is a tile of its own size, and holds one band of wavelengths."},
           cascades, limits::cascades, limits::cascades, cascades == 1 ? "%d tile" : "%d tiles");
    set_cascades(wish, cascades);
  }
}

void SeaControls::set_cascades(LiveOcean::Wish& wish, int count) {
  std::vector<double>& tiles = wish.settings.tiles;
  if (wish.storage == Storage::buffer) {
    return;
  }
  if (tiles_.empty() || !std::equal(tiles.begin(), tiles.end(), tiles_.begin())) {
    tiles_ = all_tiles(tiles);
  }
  tiles.assign(tiles_.begin(), tiles_.begin() + static_cast<int>(within(count, limits::cascades)));
}

}  // namespace spindrift::demo
