#include "engine/render/frame.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace spindrift::render {
namespace {

/// Koschmieder's: the optical depth that leaves 2% of a contrast.
constexpr double seeing_depth = 3.912;

}  // namespace

void Frame::set_view(const View& view, glm::ivec2 size) {
  const glm::dmat3 from_pixel({2.0 / size.x, 0, 0}, {0, 2.0 / size.y, 0}, {-1, -1, 1});
  const glm::dmat3 rays = view.to_ray * from_pixel;
  to_clip = view.to_clip;
  to_ray = glm::dmat4(rays);
  picture_size = size;
  pixel_angle = static_cast<float>(glm::length(rays[1]));
  eye_height = static_cast<float>(view.eye.y);
  const glm::dvec2 ground(view.eye.x, view.eye.z);
  near_anchor = glm::mod(ground, 64.0);
  far_anchor = glm::mod(ground, 16'384.0);
}

void Frame::set_look(const Look& look) {
  const double azimuth = glm::radians(look.sun_azimuth);
  const double elevation = glm::radians(look.sun_elevation);
  sun_direction = glm::dvec3(std::cos(azimuth) * std::cos(elevation), std::sin(elevation),
                             std::sin(azimuth) * std::cos(elevation));
  cloud_cover = static_cast<float>(look.cloud_cover);
  // Clean air has its own share of the extinction.
  haze = static_cast<float>(std::max(seeing_depth / look.visibility_km - 0.012, 0.001));
  brightness = static_cast<float>(std::exp2(look.exposure));

  // Water returns least of the colours that it absorbs most.
  const glm::dvec3 colour = glm::make_vec3(look.water_colour.data());
  const glm::dvec3 returned = colour + 1e-4;
  const double most = std::max({returned.r, returned.g, returned.b});
  water_colour = colour;
  water_extinction = 0.45 * seeing_depth / look.clarity *
                     glm::pow(glm::min(most / returned, 30.0), glm::dvec3(0.55));
}

void Frame::set_sea(const SeaSettings& settings, const SeaSpectrum& spectrum, const View& view) {
  wave_height = static_cast<float>(spectrum.height());
  // From much deeper than one sees, no light comes back.
  const auto depth = static_cast<float>(settings.depth.value_or(0));
  const float clearest = std::min({water_extinction.r, water_extinction.g, water_extinction.b});
  bed_depth = (depth + std::min(eye_height, 0.0F)) * clearest < 7 ? depth : 0;
  // After Cox and Munk (1954). The host's own amplitudes have no wind.
  real_slopes =
      settings.amplitudes ? 0 : static_cast<float>(0.001 + 0.00512 * spectrum.wind_speed());
  // Streaks begin at Beaufort's force 7.
  streakiness = static_cast<float>(0.3 * glm::smoothstep(12.0, 26.0, spectrum.wind_speed()) *
                                   std::min(std::sqrt(settings.foam), 1.5));
  constexpr double step = 15;
  const double steps = (settings.measured ? spectrum.peak_direction() : settings.direction) / step;
  streak_blend = static_cast<float>(glm::fract(steps));
  for (int n = 0; n < 2; ++n) {
    const double angle = glm::radians((std::floor(steps) + n) * step);
    const glm::dvec2 heading(std::cos(angle), std::sin(angle));
    const glm::dvec2 place(view.eye.x * heading.x + view.eye.z * heading.y,
                           view.eye.z * heading.x - view.eye.x * heading.y);
    streak_frames.at(n) = glm::vec4(heading, glm::fract(place / glm::dvec2(1024, 128)));
  }
}

void Frame::move_clouds(const View& view, double seconds) {
  const glm::dvec2 drift(7, 4);  // Metres a second.
  // All of the clouds' patterns repeat after 192 km.
  cloud_anchor = glm::mod((glm::dvec2(view.eye.x, view.eye.z) - drift * seconds) / 1000.0, 192.0);
}

}  // namespace spindrift::render
