#include "spindrift/sea_sampler.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <optional>

#include "engine/render/program.hpp"
#include "spindrift/error.hpp"
#include "spindrift/wake.hpp"

namespace spindrift {
namespace {

constexpr double turn = 2 * std::numbers::pi;
/// Radians a metre. Viscosity leaves hardly any slope in shorter ripples.
constexpr double shortest_ripple = 600;

/// The uniforms that depend on the settings alone, as shaders/render/sea.glsl lists them.
struct Description {
  struct Cascade {
    double tile;
    int layer;
    glm::vec4 band;
    glm::vec4 grid;
  };

  explicit Description(const SeaSettings& given) : settings(given), spectrum(given) {
    const double period = spectrum.peak_period();
    const double peak_wave = 9.81 * period * period / turn;
    for (int layer = 0; layer < std::ssize(settings.tiles); ++layer) {
      const double tile = settings.tiles[layer];
      const Range band = spectrum.band(layer);
      const double longest = std::min(turn / band.low, tile);
      const double octaves = std::max(std::log2(longest * band.high / turn), 1.0);
      const double variance = spectrum.slope_variance(band);
      // Ripples do not break: their specks of foam would only show the tile.
      const double foam = settings.foam > 0 ? glm::smoothstep(1.0, 8.0, longest) : 0;
      const double gusty = 1 - glm::smoothstep(3.0, 12.0, longest);
      // The slopes of the longest waves lie near the peak, however far the band goes beyond it.
      const double steep = std::clamp(std::log2(2 * peak_wave * band.high / turn), 1.0, octaves);
      cascades.push_back({tile,
                          layer,
                          {longest, 1 / steep, variance, foam},
                          {settings.resolution / tile, gusty, octaves - steep, 0}});
      slope_variance += variance;
    }
    std::ranges::sort(cascades, std::greater(), &Cascade::tile);
    slope_variance = std::max(slope_variance, spectrum.slope_variance({1e-4, shortest_ripple}));
  }

  SeaSettings settings;
  SeaSpectrum spectrum;
  std::vector<Cascade> cascades;
  double slope_variance = 0;
};

/// The shader hides a tile's repeats by a pattern of shifted copies, which is laid out in tiles and
/// would jump when automatic tiles double. So the old pattern fades out, and then the new one in.
class CopyPattern {
 public:
  /// The tiles have grown by this factor.
  void rescale(double factor, double seconds) {
    const glm::vec2 now = at(seconds);
    old_scale_ = now.x * factor;
    const bool is_near = Range{0.25, 4}.contains(old_scale_);
    switch_at_ = is_near ? std::optional(seconds + now.y * fade_seconds) : std::nullopt;
  }

  void reset() { switch_at_.reset(); }

  /// The pattern's cells in a tile, and its strength.
  glm::vec2 at(double seconds) {
    const double fades = switch_at_ ? (seconds - *switch_at_) / fade_seconds : 1;
    // Once it is over, or the time has gone back, it is not shown again.
    if (fades >= 1 || fades < -1.001) {
      reset();
      return {1, 1};
    }
    return {fades < 0 ? old_scale_ : 1, std::min(std::abs(fades), 1.0)};
  }

 private:
  static constexpr double fade_seconds = 1.5;

  double old_scale_ = 1;
  std::optional<double> switch_at_;
};

/// Texel (0, 0) rests at the world's origin, half a texel from the texture's corner.
glm::vec2 coordinates(glm::dvec2 place, double side, int texels, double period) {
  return glm::mod(place / side, period) + 0.5 / texels;
}

void require_program(const gl::Api& gl, GLuint program) {
  GLint linked = GL_FALSE;
  if (gl.IsProgram(program) == GL_TRUE) {
    gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
  }
  if (linked == GL_FALSE) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("{} is not the name of a linked OpenGL program.", program),
                "Link it before binding the sea.");
  }
}

void validate(const gl::Api& gl, const SeaBinding& binding) {
  require_in_range("The sea's origin_x", binding.origin_x, limits::place, "m");
  require_in_range("The sea's origin_z", binding.origin_z, limits::place, "m");
  GLint units = 0;
  gl.GetIntegerv(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, &units);
  require_in_range("The sea's first unit", binding.first_unit, {0, units - 4.0});
  if (binding.wake == nullptr) {
    return;
  }
  const Engine* engine = binding.wake->engine();
  if (engine == nullptr) {
    throw Error(ErrorKind::invalid_input, "The wake has no texture, and cannot be sampled.",
                "Make it with Wake(engine, settings).");
  }
  gl.require_shared_with(*engine->gl_api(), "wake");
}

void require_textures(const gl::Api& gl, const Ocean& ocean) {
  gl.require_shared_with(*ocean.engine().gl_api(), "ocean");
  if (ocean.output().storage != Storage::texture) {
    throw Error(ErrorKind::invalid_input, "The ocean is stored in buffers, and cannot be sampled.",
                "Make it with Storage::texture.");
  }
}

}  // namespace

struct SeaSampler::Parts {
  render::Gl gl;
  render::Resource sampler;
  std::optional<Description> described;
  CopyPattern copies;

  const Description& describe(const Ocean& ocean) {
    if (const SeaSettings& settings = ocean.published_settings();
        !described || described->settings != settings) {
      if (!described || !has_automatic_tiles(described->settings) ||
          !has_automatic_tiles(settings) || described->settings.seed != settings.seed ||
          described->settings.resolution != settings.resolution) {
        copies.reset();
      } else if (const double factor = settings.tiles[0] / described->settings.tiles[0];
                 factor != 1) {
        copies.rescale(factor, ocean.seconds());
      }
      described.emplace(settings);
    }
    return *described;
  }
};

std::string_view SeaSampler::glsl() { return render::shader_files().at("shaders/render/sea.glsl"); }

SeaSampler::SeaSampler(const Engine& engine) {
  const render::Gl& gl = engine.gl_api();
  gl->require_context();
  gl->require("A SeaSampler", {"GL_ARB_separate_shader_objects"});
  parts_ = std::make_unique<Parts>(Parts{gl, render::make_sampler(gl), {}, {}});
  const GLuint sampler = parts_->sampler.get();
  gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  if (render::filters_anisotropically(*gl)) {
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, 16);
  }
}

SeaSampler::SeaSampler(SeaSampler&&) noexcept = default;
SeaSampler& SeaSampler::operator=(SeaSampler&&) noexcept = default;
SeaSampler::~SeaSampler() = default;

const SeaSpectrum& SeaSampler::spectrum(const Ocean& ocean) & {
  return parts_->describe(ocean).spectrum;
}

void SeaSampler::bind(unsigned program, const Ocean& ocean, const SeaBinding& binding) {
  const gl::Api& gl = *parts_->gl;
  gl.require_context();
  require_program(gl, program);
  validate(gl, binding);
  require_textures(gl, ocean);

  const Description& sea = parts_->describe(ocean);
  const glm::dvec2 origin(binding.origin_x, binding.origin_z);
  const auto set = [&](const char* name, std::span<const glm::vec4> values) {
    gl.ProgramUniform4fv(program, gl.GetUniformLocation(program, name),
                         static_cast<GLsizei>(values.size()), glm::value_ptr(values.front()));
  };
  const glm::vec2 copies = parts_->copies.at(ocean.seconds());
  // A regular wave is meant to repeat.
  const bool hides_repeats = sea.settings.spectrum != Spectrum::regular;
  set("spindrift_copies", {{glm::vec4(copies.x, hides_repeats ? copies.y : 0, 0, 0)}});
  const double period = 64 / std::min(copies.x, 1.0F);
  std::array<glm::vec4, 3 * static_cast<std::size_t>(limits::cascades.high)> cascades{};
  for (std::size_t n = 0; const Description::Cascade& cascade : sea.cascades) {
    cascades[n++] = {coordinates(origin, cascade.tile, sea.settings.resolution, period),
                     1 / cascade.tile, cascade.layer};
    cascades[n++] = cascade.band;
    cascades[n++] = cascade.grid;
  }
  set("spindrift_cascades", cascades);
  const double breaking = sea.settings.foam > 0 ? 0.4 : -1e30;
  set("spindrift_sea",
      {{glm::vec4(sea.cascades.size(), ocean.foam_blend(), sea.slope_variance, breaking)}});

  const GLuint displacement = ocean.gl_name(Plane::displacement);
  std::array<glm::vec4, 2> patch{};
  GLuint wake = displacement;  // With no patch it is never read, but its unit needs a texture.
  if (binding.wake != nullptr) {
    const WakeSettings settings = binding.wake->settings();
    const Place centre = binding.wake->published_centre();
    patch = {glm::vec4(coordinates(origin, settings.side, settings.resolution, 1),
                       glm::dvec2(centre.x, centre.z) - origin),
             glm::vec4(1 / settings.side, settings.resolution / settings.side, 0, 0)};
    wake = binding.wake->gl_name();
  }
  set("spindrift_patch", patch);

  GLuint unit = binding.first_unit;
  for (const auto& [name, texture] : {std::pair("spindrift_displacements", displacement),
                                      {"spindrift_slopes", ocean.gl_name(Plane::slope)},
                                      {"spindrift_foams", ocean.gl_name(Plane::foam)},
                                      {"spindrift_wake", wake}}) {
    gl.ProgramUniform1i(program, gl.GetUniformLocation(program, name), static_cast<GLint>(unit));
    gl.BindTextureUnit(unit, texture);
    gl.BindSampler(unit++, parts_->sampler.get());
  }
}

}  // namespace spindrift
