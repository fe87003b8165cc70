#include "engine/render/quality.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "engine/render/resource.hpp"

namespace spindrift {
namespace render {
namespace {

constexpr glm::ivec2 size{1920, 1080};

/// The default sea under the default sky, out to the horizon.
class TrialScene {
 public:
  /// On the CPU, so that it needs no kernel, and none of the memory or timings of the host's
  /// device.
  explicit TrialScene(const Engine& host)
      : engine_(host, Device({.backend = Backend::cpu})),
        ocean_(engine_, {.resolution = 128}, {.precision = Precision::float16}) {
    ocean_.update(0);
    const glm::mat4 view = glm::rotate(glm::mat4(1), glm::radians(10.0F), {1, 0, 0});
    const glm::mat4 projection = glm::infinitePerspective(glm::radians(50.0F), 16.0F / 9, 0.1F);
    std::copy_n(glm::value_ptr(view), camera_.view.size(), camera_.view.begin());
    std::copy_n(glm::value_ptr(projection), camera_.projection.size(), camera_.projection.begin());
  }

  [[nodiscard]] bool is_drawn_within(RenderQuality quality, Seconds limit) const {
    Renderer renderer(engine_, quality);
    const Gl& gl = engine_.gl_api();
    const Resource colour = make_texture(gl, {GL_RGBA8, size});
    const Resource framebuffer = make_framebuffer(gl);
    gl->NamedFramebufferTexture(framebuffer.get(), GL_COLOR_ATTACHMENT0, colour.get(), 0);
    // The first frame compiles and allocates, and an idle GPU takes a few more to raise its clock.
    constexpr int tries = 5;
    for (int attempt = 0; attempt < tries; ++attempt) {
      const auto start = std::chrono::steady_clock::now();
      // The bloom is no work of OpenGL's.
      renderer.draw(ocean_, camera_, {framebuffer.get(), size.x, size.y}, {.look = {.bloom = 0}});
      gl->Finish();
      if (std::chrono::steady_clock::now() - start <= limit) {
        return true;
      }
    }
    return false;
  }

  Engine engine_;
  Ocean ocean_;
  Camera camera_;
};

}  // namespace

RenderQuality best_quality(const FrameTrial& is_drawn_within) {
  // `low` draws a quarter of the pixels, so a device that fails here cannot do `medium`. Such a
  // device may take many seconds over a single frame of the higher levels.
  if (!is_drawn_within(RenderQuality::low, Seconds(1.0 / 120))) {
    return RenderQuality::low;
  }
  if (is_drawn_within(RenderQuality::high, Seconds(1.0 / 60))) {
    return RenderQuality::high;
  }
  return is_drawn_within(RenderQuality::medium, Seconds(1.0 / 30)) ? RenderQuality::medium
                                                                   : RenderQuality::low;
}

}  // namespace render

RenderQuality quality_for(const Engine& engine) {
  // A trial would only add seconds of compiling shaders.
  if (engine.gl_info().software) {
    return RenderQuality::low;
  }
  const render::TrialScene scene(engine);
  return render::best_quality([&](RenderQuality quality, render::Seconds limit) {
    try {
      return scene.is_drawn_within(quality, limit);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::out_of_memory) {
        throw;
      }
      return false;
    }
  });
}

}  // namespace spindrift
