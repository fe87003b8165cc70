#pragma once

#include <glm/mat4x4.hpp>

#include <array>

#include "engine/render/view.hpp"
#include "spindrift/look.hpp"
#include "spindrift/spectrum.hpp"

namespace spindrift::render {

/// The texture units that shaders/render names. The sea's four come first.
namespace unit {
enum : unsigned {
  lace = 4,
  weather,
  billows,
  air_table,
  dome,
  backdrop,
  shadows,
  reflections,
  sea_depths,
  sea_facets,
  model_depths,
  model_surfaces,
  model_normals,
  picture,
  depths,
  glare,
};
}  // namespace unit

/// What a level of quality sets.
struct Grade {
  int samples;
  int most_pixels;  ///< A larger picture is drawn at about this size and stretched.
  int cells;        ///< Along a side of each level of the clipmap.
  int dome;         ///< Texels across the sky that the water mirrors.
  int backdrop;     ///< Texels across the sky that the eye sees; 0 marches it in each frame.
  int shadows;      ///< Models that cast one.
  int shadow_side;  ///< In texels.
  int glare;        ///< Rows of the picture that the bloom filters.
};

constexpr Grade grade_of(RenderQuality quality) {
  constexpr std::array<Grade, 3> grades{{{1, 960 * 540, 64, 128, 1024, 1, 256, 72},
                                         {4, 1920 * 1200, 192, 256, 2048, 4, 512, 216},
                                         {4, 3840 * 2400, 384, 256, 0, 4, 1024, 270}}};
  return grades.at(static_cast<std::size_t>(quality));
}

/// The uniform block of shaders/render/frame.glsl, in its std140 layout.
struct alignas(16) Frame {
  glm::mat4 to_clip{};
  glm::mat4 to_ray{};
  std::array<glm::mat4, 4> to_shadow{};
  std::array<glm::vec4, 4> sample_places{};
  std::array<glm::vec4, 2> streak_frames{};
  glm::vec3 sun_direction{};
  float cloud_cover = 0;
  glm::vec3 water_colour{};
  float bed_depth = 0;
  glm::vec3 water_extinction{};
  float wave_height = 0;
  glm::vec2 near_anchor{};
  glm::vec2 far_anchor{};
  glm::vec2 cloud_anchor{};
  glm::vec2 picture_size{};
  float eye_height = 0;
  float near = View::near;
  float pixel_angle = 0;
  float haze = 0;
  float brightness = 1;
  float real_slopes = 0;
  float streakiness = 0;
  float streak_blend = 0;
  int shadow_count = 0;
  int has_models = 0;

  /// The highest crest of a day is under 1.2 significant heights.
  [[nodiscard]] double highest_crest() const { return 1.2 * wave_height; }

  void set_view(const View& view, glm::ivec2 size);
  void set_look(const Look& look);
  /// After the view and the look.
  void set_sea(const SeaSettings& settings, const SeaSpectrum& spectrum, const View& view);
  /// Clouds stand over the world and drift, always the same way: a drift that followed the wind
  /// would sweep them across the sky when it turned.
  void move_clouds(const View& view, double seconds);
};

}  // namespace spindrift::render
