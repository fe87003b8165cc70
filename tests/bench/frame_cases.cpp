// Whole frames by the host's clock: simulate, make mip levels, hand over to OpenGL, and draw.

#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <bit>

#include "demos/platform/headless_context.hpp"
#include "spindrift/error.hpp"
#include "spindrift/ocean.hpp"
#include "tests/bench/usual_ocean.hpp"
#include "tests/support/error_norm.hpp"

namespace spindrift::bench {
namespace {

constexpr int frames = 20;
constexpr int cascades = 4;
constexpr std::array checked_levels{0, 3};

using Textures = std::array<GLuint, 2>;

constexpr const char* vertex_shader = R"(#version 450
out gl_PerVertex { vec4 gl_Position; };
void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); })";

constexpr const char* fragment_shader = R"(#version 450
layout(binding = 0) uniform sampler2DArray planes[2];
out vec4 colour;
void main() {
  colour = vec4(0);
  for (int layer = 0; layer < 4; ++layer) {
    vec3 place = vec3(gl_FragCoord.xy / 96, layer);
    colour += texture(planes[0], place) + texture(planes[1], place);
  }
})";

/// A context that is set up for one draw of 64 x 64 pixels. Its objects end with it.
class Stage {
 public:
  Stage() {
    constexpr int side = 64;
    GLuint target = 0;
    glCreateRenderbuffers(1, &target);
    glNamedRenderbufferStorage(target, GL_RGBA8, side, side);
    GLuint name = 0;
    glCreateFramebuffers(1, &name);
    glNamedFramebufferRenderbuffer(name, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glViewport(0, 0, side, side);
    glCreateVertexArrays(1, &name);
    glBindVertexArray(name);
    glCreateProgramPipelines(1, &name);
    glUseProgramStages(name, GL_VERTEX_SHADER_BIT,
                       glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &vertex_shader));
    glUseProgramStages(name, GL_FRAGMENT_SHADER_BIT,
                       glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &fragment_shader));
    glBindProgramPipeline(name);
  }

 private:
  demo::HeadlessContext context_;
};

/// Frames of a looping third of a second, each ended by the draw. The last is early enough for the
/// peer's phase, a float, to be right.
Work play(const Textures& textures, const std::function<void(double)>& update) {
  return [=] {
    for (int frame = 0; frame < frames; ++frame) {
      update((frame + 2) % frames / 60.0);
      glBindTextures(0, 2, textures.data());
      glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glFinish();
    if (const GLenum code = glGetError(); code != GL_NO_ERROR) {
      throw Error(ErrorKind::failed, fmt::format("A frame left OpenGL's error {:#x}.", code), "");
    }
  };
}

/// Textures like an Ocean's, of which CUDA writes level 0.
struct SharedTextures {
  SharedTextures(const Device& device, int size) {
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 2, names.data());
    for (const GLuint name : names) {
      glTextureStorage3D(name, std::countr_zero(static_cast<unsigned>(size)) + 1, GL_RGBA32F, size,
                         size, cascades);
      glTextureParameteri(name, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    share = device.executor()->share(
        std::array{fft::GlObject{names[0], 1, true}, fft::GlObject{names[1], 1, true}});
    // The surfaces last while each map gives the same arrays. If not, the check of outputs fails.
    share->while_mapped([&] {
      for (const int plane : {0, 1}) {
        sinks.at(plane) = {nullptr, share->surface(plane, 0), size, size, false};
      }
    });
  }

  Textures names{};
  std::unique_ptr<fft::GlShare> share;
  std::array<fft::Sink, 2> sinks{};
};

std::vector<float> read_level(GLuint texture, int level, int size) {
  const std::size_t side = size >> level;
  std::vector<float> values(4 * side * side * cascades);
  glGetTextureImage(texture, level, GL_RGBA, GL_FLOAT,
                    static_cast<GLsizei>(values.size() * sizeof(float)), values.data());
  return values;
}

double error_of(const Work& peer, const Textures& theirs, const Textures& ours, int size) {
  for (const GLuint texture : theirs) {
    for (const int level : checked_levels) {
      glClearTexImage(texture, level, GL_RGBA, GL_FLOAT, nullptr);
    }
  }
  peer();
  double worst = 0;
  for (const int plane : {0, 1}) {
    for (const int level : checked_levels) {
      worst = std::max(worst, test::relative_error(read_level(ours.at(plane), level, size),
                                                   read_level(theirs.at(plane), level, size)));
    }
  }
  return worst;
}

Measurement per_frame(Measurement result) {
  result.us /= frames;
  for (auto* times : {&result.peers, &result.heats}) {
    for (auto& [name, us] : *times) {
      us /= frames;
    }
  }
  return result;
}

Measurement measure_frame(const Rig& rig, int size) {
  const Stage stage;
  const SharedTextures theirs(rig.device(), size);
  const SeaSettings settings{.resolution = size, .foam = 0};
  const Engine engine({.gl_loader = demo::HeadlessContext::loader()});
  Sea sea(engine.device(), settings);
  const UsualOcean usual(rig, sea, theirs.sinks, theirs.share.get());
  Ocean ocean(engine, std::move(sea));
  const Textures textures{ocean.gl_name(Plane{0}), ocean.gl_name(Plane{1})};
  const Work ours = play(textures, [&](double seconds) { ocean.update(seconds); });

  const std::unique_ptr<Rig> host = make_cpu_rig();
  Contest contest(*host, ours,
                  [&](const Work& peer) { return error_of(peer, theirs.names, textures, size); });
  contest.enter(usual.ways([&](const UsualOcean::Frame& frame) {
    return play(theirs.names, [&theirs, frame](double seconds) {
      frame(static_cast<float>(seconds));
      std::ranges::for_each(theirs.names, glGenerateTextureMipmap);
    });
  }));
  return per_frame(contest.finish());
}

/// What any frame with both CUDA and OpenGL pays. The map makes them take turns.
Measurement measure_switch(const Rig& rig) {
  const Stage stage;
  const SharedTextures textures(rig.device(), 512);
  const Step<Idle> idle(rig.device(), "spindrift::bench::Idle", "demos/learn/kernels/access.hpp");
  const Work work = play(textures.names, [&](double /*seconds*/) {
    textures.share->while_mapped([&] { idle.run({}, {1, 1, 1}); });
  });
  return per_frame({make_cpu_rig()->race({work})[0], {}, 0});
}

}  // namespace

std::vector<Case> frame_cases() {
  std::vector<Case> cases{{"gpu/switch", measure_switch}};
  for (const int size : {256, 512, 1024}) {
    cases.push_back({fmt::format("gpu/frame/{}x{}", cascades, size),
                     [size](const Rig& rig) { return measure_frame(rig, size); }});
  }
  return cases;
}

}  // namespace spindrift::bench
