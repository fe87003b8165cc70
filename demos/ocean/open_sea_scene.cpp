#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include "demos/ocean/clipmap.hpp"
#include "demos/ocean/scene.hpp"

namespace spindrift::demo {
namespace {

constexpr double field_of_view = 50;  // Degrees, top to bottom.
/// It faces the default waves, with the sun ahead and to the right.
constexpr Camera usual_camera{{0, 4.5, 0}, -160, -8};

class OpenSeaScene final : public Scene {
 public:
  OpenSeaScene(const std::optional<Camera>& camera, const Quality& quality)
      : camera_(camera.value_or(usual_camera)),
        rides_above_waves_(!camera),
        anisotropic_(quality.anisotropy > 1 && GLAD_GL_EXT_texture_filter_anisotropic != 0),
        clipmap_(quality.grid_cells) {
    const GLuint sampler = sampler_.name();
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    if (anisotropic_) {
      glSamplerParameteri(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, quality.anisotropy);
    }
  }

  [[nodiscard]] Storage storage() const override { return Storage::texture; }
  [[nodiscard]] Camera camera() const override { return camera_; }
  [[nodiscard]] std::vector<Key> keys() const override {
    return {{"drag", "look"}, {"w a s d", "move; Shift hurries"}, {"q e, wheel", "sink and rise"}};
  }

  void handle(const Input& input, double step) override {
    camera_.turn(0.15 * (input.left_drag + input.right_drag));
    // Speed grows with height, so that the picture moves at one pace from any height.
    const double metres = std::min(step, 0.25) * (camera_.position.y + 4) * (input.hurry ? 6 : 1.5);
    const glm::dvec3 forward(std::cos(glm::radians(camera_.yaw)), 0,
                             std::sin(glm::radians(camera_.yaw)));
    const glm::dvec3 right(-forward.z, 0, forward.x);
    camera_.position += metres * (input.move.x * right + input.move.z * forward);
    const double height =
        (camera_.position.y + (metres * input.move.y)) * std::pow(1.15, input.scroll);
    camera_.position.y = std::clamp(height, Camera::height_range.low, Camera::height_range.high);
  }

  void draw(const LiveOcean& live, glm::ivec2 size) override {
    if (rides_above_waves_) {
      // Hardly a crest stands higher above the mean than the significant wave height.
      const double clear = std::min(live.wave_height() + 0.5, Camera::height_range.high);
      camera_.position.y = std::max(camera_.position.y, clear);
    }
    const double aspect = static_cast<double>(size.x) / size.y;
    const double near = std::max(0.1, 0.02 * camera_.position.y);
    const glm::dmat4 to_clip = glm::infinitePerspective(glm::radians(field_of_view), aspect, near) *
                               glm::dmat4(camera_.rotation());
    draw_water(live, to_clip);

    // Last, so that only the pixels that the water left are shaded.
    sky_.set("from_clip", glm::mat4(glm::inverse(to_clip)));
    sky_.use();
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }

 private:
  void draw_water(const LiveOcean& live, const glm::dmat4& to_clip) {
    const SeaSettings& settings = live.settings();
    const Shader& water = water_shader(settings.tiles.size());
    std::vector<glm::vec4> cascades;
    for (const double tile : settings.tiles) {
      // Texel (0, 0) rests at the origin, half a texel from the texture's corner.
      const glm::dvec2 under_eye =
          glm::fract(glm::dvec2(camera_.position.x, camera_.position.z) / tile) +
          (0.5 / settings.resolution);
      cascades.emplace_back(under_eye, 1 / tile, settings.resolution / tile);
    }
    water.set("cascades", cascades);
    water.set("to_clip", glm::mat4(to_clip));
    water.set("eye_height", static_cast<float>(camera_.position.y));
    water.set("wave_height", static_cast<float>(live.wave_height()));
    water.set("wind_speed", static_cast<float>(settings.wind_speed));
    water.use();
    for (const Plane plane : {Plane::displacement, Plane::slope}) {
      glBindTextureUnit(static_cast<GLuint>(plane), live.ocean()->gl_name(plane));
      glBindSampler(static_cast<GLuint>(plane), sampler_.name());
    }
    clipmap_.draw(water, camera_.position);
    glBindSamplers(0, 2, nullptr);
  }

  /// The number of cascades is a constant of the shader, so that its loops unroll.
  const Shader& water_shader(std::size_t cascades) {
    if (!water_ || water_cascades_ != cascades) {
      water_ = Shader(
          {"cascades.glsl", "clipmap.glsl", "water.vert"},
          {"cascades.glsl", "sky.glsl", "water.frag"},
          fmt::format("#define CASCADES {}\n#define ANISOTROPIC {:d}", cascades, anisotropic_));
      water_cascades_ = cascades;
    }
    return *water_;
  }

  Camera camera_;
  bool rides_above_waves_;
  bool anisotropic_;
  Clipmap clipmap_;
  GlObject sampler_{glCreateSamplers, glDeleteSamplers};
  Shader sky_{{"sky.vert"}, {"sky.glsl", "sky.frag"}};
  std::optional<Shader> water_;
  std::size_t water_cascades_ = 0;
};

}  // namespace

std::unique_ptr<Scene> make_open_sea_scene(const std::optional<Camera>& camera,
                                           const Quality& quality) {
  return std::make_unique<OpenSeaScene>(camera, quality);
}

}  // namespace spindrift::demo
