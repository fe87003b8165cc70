#include "demos/ocean/look_controls.hpp"

#include <array>
#include <cmath>

#include "demos/view/widgets.hpp"

namespace spindrift::demo {
namespace {

/// A share that is shown in hundredths.
void percent_slider(Label label, double& share, double usual_most, const char* format) {
  double percent = 100 * share;
  slider(label, percent, {0, usual_most}, {0, 100}, format);
  if (percent != 100 * share) {
    share = percent / 100;
  }
}

}  // namespace

void apply_look_keys(std::string_view typed, Look& look, RenderQuality& quality) {
  for (const char key : typed) {
    if (key == 'u' || key == 'U') {
      look.sun_elevation =
          within(look.sun_elevation + (key == 'u' ? -2 : 2), limits::sun_elevation);
    } else if (key == 'y' || key == 'Y') {
      look.sun_azimuth = std::remainder(look.sun_azimuth + (key == 'y' ? -5 : 5), 360);
    } else if (key == 'g') {
      quality = quality == RenderQuality::high
                    ? RenderQuality::low
                    : static_cast<RenderQuality>(static_cast<int>(quality) + 1);
    }
  }
}

void look_widgets(Look& look, RenderQuality& quality) {
  combo({"Quality", "Low suits software OpenGL, medium an integrated GPU, and high the others."},
        quality, {RenderQuality::low, RenderQuality::medium, RenderQuality::high},
        [](RenderQuality level) { return to_string(level); });
  heading("Sun and sky");
  slider({"Azimuth", "Where the sun stands: 0° is east, along +x, and 90° is south, along +z."},
         look.sun_azimuth, {-180, 180}, limits::sun_azimuth, "%.0f°");
  slider({"Elevation", "The sun's height above the horizon."}, look.sun_elevation,
         limits::sun_elevation, limits::sun_elevation, "%.1f°");
  percent_slider({"Clouds", "Near 100% they close up and hide the sun."}, look.cloud_cover, 100,
                 "%.0f%% of the sky");
  slider({"Visibility", "How far one sees through the haze."}, look.visibility_km, {0.2, 300},
         limits::visibility_km, "%.1f km", ImGuiSliderFlags_Logarithmic);
  heading("Water");
  constexpr std::array names{"Red", "Green", "Blue"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    percent_slider(
        {names.at(i), "The share of light of this colour that deep water sends back up."},
        look.water_colour.at(i), 20, "%.1f%% returns");
  }
  slider({"Clarity", "How far one sees under water."}, look.clarity, {1, 100}, limits::clarity,
         "%.0f m", ImGuiSliderFlags_Logarithmic);
  heading("Lens");
  slider({"Exposure", "Brighter or darker than what suits this sky. A stop doubles the light."},
         look.exposure, {-3, 3}, limits::exposure, "%+.1f stops");
  percent_slider({"Bloom", "The share that the lens spreads into glare, by the FFT filter."},
                 look.bloom, 30, "%.1f%% of the light");
}

}  // namespace spindrift::demo
