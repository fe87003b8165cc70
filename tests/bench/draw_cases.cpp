#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <ctime>

#include "demos/platform/headless_context.hpp"
#include "spindrift/wake.hpp"
#include "tests/bench/rig.hpp"
#include "tests/render/studio.hpp"

namespace spindrift::bench {
namespace {

/// Whole frames by the wall clock: the default sea and a wake are advanced, and drawn from deck
/// height with a hull of 8 m in view. On the CPU the peer is the processor time of all threads.
Measurement measure(const Rig& rig, RenderQuality quality, glm::ivec2 size) {
  const demo::HeadlessContext context;
  const Backend backend = rig.device().info().backend;
  const Engine engine(
      {.gl_loader = demo::HeadlessContext::loader(), .device = {.backend = backend}});
  const bool on_gpu = backend == Backend::cuda;
  Ocean ocean(engine, {.resolution = on_gpu ? 512 : 256});
  Wake wake(engine, {.resolution = on_gpu ? 512 : 256});
  const Mesh mesh(engine, test::box({4, 1.5, 1.3}, {0.8F, 0.8F, 0.8F}));
  const std::array models{Model{&mesh, {-22, 0, -6}}};
  const std::array hulls{Hull{.place = {-22, -6}, .length = 8, .beam = 2.6, .foam = 0.5}};
  Renderer renderer(engine, quality);
  const test::Studio studio(size, GL_RGBA8);
  const Camera camera = test::camera_at({{0, 4.5, 0}, -160, -8}, size);

  double seconds = 0;
  const auto frame = [&] {
    const auto start = std::chrono::steady_clock::now();
    seconds += 1.0 / 60;
    wake.advance(1.0 / 60, hulls[0].place, hulls);
    ocean.update(seconds);
    wake.publish();
    renderer.draw(ocean, camera, studio.target(), {.wake = &wake, .models = models});
    glFinish();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
        .count();
  };
  frame();  // It compiles shaders and paints the sky.
  std::vector<double> times(on_gpu ? 200 : 30);
  const std::clock_t start = std::clock();
  std::ranges::generate(times, frame);
  const double processor = 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  std::ranges::sort(times);
  Measurement result{times[times.size() / 2], {}, 0};
  if (!on_gpu) {
    result.peers["processor time"] = processor / static_cast<double>(times.size());
  }
  return result;
}

}  // namespace

std::vector<Case> draw_cases() {
  const auto drawn = [](std::string_view backend, RenderQuality quality, glm::ivec2 size) {
    return Case{fmt::format("{}/draw/{}/{}x{}", backend, to_string(quality), size.x, size.y),
                [=](const Rig& rig) { return measure(rig, quality, size); }};
  };
  return {drawn("gpu", RenderQuality::high, {1920, 1080}),
          drawn("gpu", RenderQuality::medium, {1920, 1080}),
          drawn("cpu", RenderQuality::low, {960, 540})};
}

}  // namespace spindrift::bench
