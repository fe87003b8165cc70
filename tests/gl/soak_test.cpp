// Many frames with random changes, while other threads use the same device. SPINDRIFT_SOAK_FRAMES
// sets how many.

#include <glad/gl.h>
#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <future>
#include <random>

#include "spindrift/gauge.hpp"
#include "spindrift/ocean.hpp"
#include "spindrift/plan.hpp"
#include "tests/support/in_opengl.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::test {
namespace {

constexpr int kinds_of_grid = 6;

SeaSettings sea_of(int grid, double wind) {
  SeaSettings settings{.wind_speed = wind, .resolution = 16 << grid % 3};
  settings.tiles = grid < 3 ? std::vector<double>{757} : std::vector<double>{757, 137};
  return settings;
}

/// Runs a plan of its own and asks the shared gauge, until told to stop. Returns how often.
int keep_busy(const Device& device, Gauge& gauge, int number, const std::atomic<bool>& stop) {
  using Number = std::complex<float>;
  const ComplexPlan<float> plan(device, Direction::forward, {.shape = {24, 20U + number}});
  const std::vector<Number> signal = noise<Number>(plan.input_size(), number);
  std::vector<Number> first(signal.size());
  std::vector<Number> again(signal.size());
  plan.run(signal, first);
  int rounds = 0;
  for (; !stop || rounds == 0; ++rounds) {
    plan.run(signal, again);
    const Reading reading =
        gauge.ask(std::array{Place{1.0 * number, 2}, Place{1.0 * number, 2}}, rounds);
    const std::span<const Water> water = reading.water();
    if (again != first || water[0].height != water[1].height || !(water[0].normal[1] > 0)) {
      ADD_FAILURE() << "Thread " << number << ", round " << rounds;
      break;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(4));
  }
  return rounds;
}

/// Bytes in use on the heap, and on the GPU as OpenGL's driver counts them, if it does.
std::pair<std::int64_t, std::int64_t> memory_in_use(const Engine& engine) {
  constexpr GLenum free_video_kilobytes = 0x9049;  // Of GL_NVX_gpu_memory_info.
  glFinish();
  GLint free = 0;
  if (engine.gl_info().version.find("NVIDIA") != std::string::npos) {
    glGetIntegerv(free_video_kilobytes, &free);
  }
  const auto heap = mallinfo2();
  return {heap.uordblks + heap.hblkhd, std::int64_t{free} * -1024};
}

using Soak = InOpenGl;
SPINDRIFT_RUN_ON(Soak, both_backends());

TEST_P(Soak, FramesStayFreshAndMemoryLevelWhileEightThreadsRunPlansAndQueries) {
  const char* asked = std::getenv("SPINDRIFT_SOAK_FRAMES");  // NOLINT(concurrency-mt-unsafe)
  const int frames = asked != nullptr ? std::stoi(asked) : 400;
  const Engine engine = make_engine();
  const Device& device = engine.device();
  Ocean ocean(engine, sea_of(0, 9));
  Gauge gauge(ocean);
  // On the CPU, so that the check of a frame shares nothing with it.
  Sea witness(Device({.backend = Backend::cpu, .cpu = {.threads = 1}}), ocean.settings());
  std::vector<float> fields;
  std::mt19937 random(7);

  const auto run_frames = [&](int count) {
    std::atomic<bool> stop = false;
    std::vector<std::future<int>> threads;
    threads.reserve(8);
    const std::shared_ptr<void> stopper(nullptr, [&](void*) { stop = true; });
    for (int number = 0; number < 8; ++number) {
      threads.push_back(std::async(std::launch::async, keep_busy, device, std::ref(gauge), number,
                                   std::cref(stop)));
    }
    int grid = 0;
    double seconds = 0;
    for (int frame = 0; frame < count; ++frame) {
      const bool resizes = random() % std::clamp(count / 8, 1, 250) == 0;
      if (resizes || random() % 20 == 0) {
        grid = resizes ? static_cast<int>(random() % kinds_of_grid) : grid;
        ocean.change(sea_of(grid, 12 + static_cast<double>(random() % 100) / 10));
        witness.change(ocean.settings());
      }
      seconds += random() % 100 == 0 ? -20 : 1.0 / 60;
      ocean.update(seconds);
      fields.resize(witness.field_count());
      witness.read(seconds, fields);
      std::array<float, 4 * 16> row{};
      glGetTextureSubImage(ocean.gl_name(Plane::displacement), 0, 0, 0, 0, 16, 1, 1, GL_RGBA,
                           GL_FLOAT, sizeof(row), row.data());
      ASSERT_THAT(row, testing::Pointwise(testing::FloatNear(2e-5F), std::span(fields).first(64)))
          << "Frame " << frame;
    }
    stop = true;
    for (std::future<int>& rounds : threads) {
      EXPECT_GT(rounds.get(), 0);
    }
  };
  const auto settle = [&] {
    ocean.change(sea_of(0, 9));
    witness.change(sea_of(0, 9));
    static_cast<void>(gauge.ask(std::array{Place{}}, 0).water());
  };
  // The first fifth fills the caches of drivers and pools.
  run_frames(frames / 5);
  settle();
  const auto [heap_before, video_before] = memory_in_use(engine);
  const std::size_t device_before = device.state().memory_in_use;
  run_frames(frames - frames / 5);
  settle();
  const auto [heap_after, video_after] = memory_in_use(engine);
  RecordProperty("heap_growth", std::to_string(heap_after - heap_before));
  RecordProperty("video_growth", std::to_string(video_after - video_before));
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  // The gauge keeps the room of each reading that was held at one time: 11 KB for each thread.
  EXPECT_LE(device.state().memory_in_use, device_before + 8 * 11'264);
  EXPECT_LT(heap_after - heap_before, 1 << 20);
  if (asked != nullptr) {  // Other processes move this figure, so a long run is made alone.
    EXPECT_LE(video_after - video_before, 2 << 20);
  }
}

}  // namespace
}  // namespace spindrift::test
