#include "demos/ocean/sea_controls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "demos/sea/spectrum_names.hpp"
#include "demos/view/widgets.hpp"
#include "spindrift/spectrum.hpp"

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

/// Keeps the sea as like itself as it can, when it is to be given by height and period.
void give_by_height(SeaSettings& settings) {
  SeaSettings wind_sea = settings;
  wind_sea.swell_height = 0;
  const SeaSpectrum spectrum(wind_sea);
  settings.hs = within(spectrum.height(), limits::hs);
  settings.tp = within(std::max(spectrum.peak_period(), 1.0), limits::tp);
}

/// A regular wave needs a height and a period, and Phillips's spectrum cannot have them.
void set_spectrum(SeaSettings& settings, Spectrum spectrum) {
  if (spectrum == Spectrum::regular && !settings.hs) {
    give_by_height(settings);
  } else if (spectrum == Spectrum::phillips) {
    settings.hs = settings.tp = std::nullopt;
  }
  settings.spectrum = spectrum;
}

void apply_spectrum_key(char key, SeaSettings& settings) {
  if (key == ',' || key == '.') {
    settings.direction = std::remainder(settings.direction + (key == ',' ? -15 : 15), 360);
  } else if (settings.measured || settings.directional) {
    return;
  } else if (key == '-' || key == '+' || key == '=') {  // On many layouts, plus without Shift.
    const double step = key == '-' ? -1 : 1;
    if (settings.hs) {
      settings.hs = within(*settings.hs + step / 4, limits::hs);
    } else {
      settings.wind_speed = within(settings.wind_speed + step, limits::wind_speed);
    }
  } else if (key == 't') {
    set_spectrum(settings, static_cast<Spectrum>((static_cast<std::size_t>(settings.spectrum) + 1) %
                                                 spectrum_names.size()));
  }
}

void direction_widgets(SeaSettings& settings) {
  slider({"Towards", "Where the waves go: 0° is east, along +x, and 90° is south, along +z."},
         settings.direction, {-180, 180}, limits::direction, "%.0f°");
  if (settings.spectrum != Spectrum::regular || settings.measured) {
    combo({"Spreading",
           "How the waves fan out around that direction. With none, their crests are long. "
           "Phillips's spectrum has a law of its own."},
          settings.spreading,
          {Spreading::cos2, Spreading::mitsuyasu, Spreading::hasselmann, Spreading::donelan,
           Spreading::none},
          [](Spreading spreading) { return name_of(spreading); });
  }
}

void spectrum_widgets(SeaSettings& settings) {
  Spectrum spectrum = settings.spectrum;
  combo({"Spectrum",
         "Pierson–Moskowitz (pm) is a fully grown sea, JONSWAP one that still grows, TMA the same "
         "as a depth limits it, Phillips the usual one of computer graphics, and regular one sine "
         "wave."},
        spectrum,
        {Spectrum::phillips, Spectrum::pierson_moskowitz, Spectrum::jonswap, Spectrum::tma,
         Spectrum::regular},
        [](Spectrum each) { return name_of(each); });
  set_spectrum(settings, spectrum);
  if (spectrum != Spectrum::phillips && spectrum != Spectrum::regular) {
    bool by_height = settings.hs.has_value();
    combo({"Given by", "The wind and its fetch, or the significant height and the peak period."},
          by_height, {false, true}, [](bool each) { return each ? "Hs and Tp" : "wind"; });
    if (!by_height) {
      settings.hs = settings.tp = std::nullopt;
    } else if (!settings.hs) {
      give_by_height(settings);
    }
  }
}

void wind_widgets(SeaSettings& settings) {
  spectrum_widgets(settings);
  const bool regular = settings.spectrum == Spectrum::regular;
  if (settings.hs && settings.tp) {
    slider(regular ? Label{"Height##wave", "From crest to trough."}
                   : Label{"Hs", "The significant height."},
           *settings.hs, {0, 15}, limits::hs, "%.2f m");
    slider(regular ? Label{"Period##wave", "The time between crests."}
                   : Label{"Tp", "The peak period."},
           *settings.tp, {2, 25}, limits::tp, "%.1f s");
  } else {
    slider({"Wind", "Its speed ten metres above the water."}, settings.wind_speed, {0, 30},
           limits::wind_speed, "%.1f m/s");
    slider({"Fetch", "How far the wind has blown over open water. For JONSWAP and TMA."},
           settings.fetch_km, {1, 1000}, limits::fetch_km, "%.0f km", ImGuiSliderFlags_Logarithmic);
  }
  if (settings.spectrum == Spectrum::jonswap || settings.spectrum == Spectrum::tma) {
    slider({"Gamma", "How sharp the spectrum's peak is. 1 is a fully grown sea's."}, settings.gamma,
           {1, 7}, limits::gamma, "%.1f");
  }
  direction_widgets(settings);
  if (regular) {
    return;
  }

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
  return {{"-  +", "wind, or height"}, {",  .", "direction"}, {"c  C", "chop"}, {"t", "spectrum"},
          {"[  ]", "resolution"},      {"n  N", "cascades"},  {"b", "back end"}};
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
    set_cascades(wish, cascade_count(sea) + (key == 'n' ? -1 : 1));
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
  } else if (!sea.amplitudes && !sea.directional) {
    wind_widgets(sea);
  }
  water_widgets(sea);
  loss_widgets(sea);
  heading("Simulation");
  if (!sea.amplitudes) {
    grid_widgets(wish);
  }
  combo({"Back end", "Where the sea is worked out. Both make the same one."}, wish.backend,
        {Backend::cuda, Backend::cpu}, [](Backend backend) { return to_string(backend); });
}

void SeaControls::grid_widgets(LiveOcean::Wish& wish) {
  SeaSettings& settings = wish.settings;
  combo({"Resolution", "Of each tile. From 256 up, a finer grid only adds short waves."},
        settings.resolution, resolutions(),
        [](int resolution) { return fmt::format("{0} × {0} samples", resolution); });
  if (wish.storage == Storage::texture) {
    bool automatic = has_automatic_tiles(settings);
    checkbox({"Automatic tiles",
              "Chooses the tiles' lengths to suit the waves, as the weather changes."},
             automatic);
    if (automatic) {
      settings.tiles.clear();
      return;
    }
    int cascades = cascade_count(settings);
    slider({"Cascades", "Each is a tile of its own size, and holds one band of wavelengths."},
           cascades, limits::cascades, limits::cascades, cascades == 1 ? "%d tile" : "%d tiles");
    set_cascades(wish, cascades);
  }
}

void SeaControls::loss_widgets(const SeaSettings& settings) {
  if (checked_ != settings) {
    losses_ = settings.amplitudes ? std::vector<std::string>() : SeaSpectrum(settings).losses();
    checked_ = settings;
  }
  for (const std::string& loss : losses_) {
    overlay::wrapped(loss, overlay::warning_colour);
  }
}

void SeaControls::set_cascades(LiveOcean::Wish& wish, int count) {
  std::vector<double>& tiles = wish.settings.tiles;
  if (wish.storage == Storage::buffer) {
    return;
  }
  if (tiles.empty()) {
    tiles = SeaSpectrum(wish.settings).settings().tiles;
  }
  if (tiles_.empty() || !std::equal(tiles.begin(), tiles.end(), tiles_.begin())) {
    tiles_ = all_tiles(tiles);
  }
  tiles.assign(tiles_.begin(), tiles_.begin() + static_cast<int>(within(count, limits::cascades)));
}

}  // namespace spindrift::demo
