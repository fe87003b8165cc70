#include "demos/ocean/sea_controls.hpp"

#include <imgui.h>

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

void further_widgets(SeaSettings& settings) {
  slider("Swell", settings.swell_height, {0, 8}, limits::swell_height, "%.1f m high");
  slider("Period", settings.swell_period, {5, 20}, limits::swell_period, "%.1f s");
  slider("Towards", settings.swell_direction, {-180, 180}, limits::direction, "%.0f°");
  slider("Fetch", settings.fetch_km, {1, 500}, limits::fetch_km, "%.0f km");
  combo("Spreading", settings.spreading,
        {Spreading::cos2, Spreading::mitsuyasu, Spreading::hasselmann, Spreading::donelan},
        [](Spreading spreading) { return name_of(spreading); });
  if (bool shallow = settings.depth.has_value(); ImGui::Checkbox("Shallow water", &shallow)) {
    settings.depth = shallow ? std::optional(10.0) : std::nullopt;
  }
  if (settings.depth) {
    slider("Depth", *settings.depth, {1, 60}, limits::depth, "%.1f m");
  }
}

}  // namespace

SeaControls::SeaControls(const SeaSettings& first, bool one_tile)
    : tiles_(one_tile ? first.tiles : all_tiles(first.tiles)) {}

void SeaControls::apply_keys(std::string_view typed, LiveOcean::Wish& wish) const {
  SeaSettings& sea = wish.settings;
  for (const char key : typed) {
    if (key == 'b') {
      wish.backend = wish.backend == Backend::cpu ? Backend::cuda : Backend::cpu;
    } else if (key == 'c' || key == 'C') {
      sea.chop = within(sea.chop + (key == 'c' ? -0.125 : 0.125), limits::chop);
    } else if (!sea.amplitudes) {
      apply_spectrum_key(key, sea);
    }
  }
}

void SeaControls::apply_spectrum_key(char key, SeaSettings& settings) const {
  switch (key) {
    case '-':
    case '+':
    case '=':  // The plus key without Shift, on many layouts.
      settings.wind_speed = within(settings.wind_speed + (key == '-' ? -1 : 1), limits::wind_speed);
      break;
    case ',':
    case '.':
      settings.direction = std::remainder(settings.direction + (key == ',' ? -15 : 15), 360);
      break;
    case 't':
      settings.spectrum = static_cast<Spectrum>((static_cast<std::size_t>(settings.spectrum) + 1) %
                                                spectrum_names.size());
      break;
    case '[':
    case ']':
      settings.resolution = static_cast<int>(
          within(settings.resolution * (key == '[' ? 0.5 : 2), limits::resolution));
      break;
    case 'n':
    case 'N':
      set_cascades(settings, static_cast<int>(settings.tiles.size()) + (key == 'n' ? -1 : 1));
      break;
    default:
      break;
  }
}

void SeaControls::widgets(LiveOcean::Wish& wish) const {
  ImGui::PushItemWidth(-ImGui::CalcTextSize("Resolution ").x);
  if (!wish.settings.amplitudes) {
    spectrum_widgets(wish.settings);
  }
  slider("Chop", wish.settings.chop, {0, 2}, limits::chop, "%.2f");
  combo("Back end", wish.backend, {Backend::cuda, Backend::cpu},
        [](Backend backend) { return to_string(backend); });
  if (!wish.settings.amplitudes &&
      ImGui::TreeNodeEx("Swell, depth, spreading", ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
    further_widgets(wish.settings);
  }
  ImGui::PopItemWidth();
}

void SeaControls::spectrum_widgets(SeaSettings& settings) const {
  slider("Wind", settings.wind_speed, {0, 30}, limits::wind_speed, "%.1f m/s");
  slider("Direction", settings.direction, {-180, 180}, limits::direction, "%.0f°");
  combo("Spectrum", settings.spectrum,
        {Spectrum::phillips, Spectrum::pierson_moskowitz, Spectrum::jonswap, Spectrum::tma},
        [](Spectrum spectrum) { return name_of(spectrum); });
  combo("Resolution", settings.resolution, resolutions(),
        [](int resolution) { return std::to_string(resolution); });
  int cascades = static_cast<int>(settings.tiles.size());
  if (tiles_.size() > 1 &&
      ImGui::SliderInt("Cascades", &cascades, 1, static_cast<int>(tiles_.size()))) {
    set_cascades(settings, cascades);
  }
}

void SeaControls::set_cascades(SeaSettings& settings, int count) const {
  settings.tiles.assign(tiles_.begin(),
                        tiles_.begin() + std::clamp(count, 1, static_cast<int>(tiles_.size())));
}

}  // namespace spindrift::demo
