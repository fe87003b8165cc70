// Foam, gauges and wakes, as far as they touch OpenGL.

#include <glad/gl.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "spindrift/gauge.hpp"
#include "spindrift/ocean.hpp"
#include "spindrift/wake.hpp"
#include "tests/support/in_opengl.hpp"

namespace spindrift::test {
namespace {

const SeaSettings gale{.wind_speed = 18, .resolution = 32, .tiles = {200, 50}};
constexpr std::size_t cells = 2 * 32 * 32;

/// Pairs of ticks.
std::vector<float> foam_of(const Ocean& ocean, Storage storage = Storage::texture, int level = 0) {
  std::vector<_Float16> halves(2 * cells >> 2 * level);
  const auto bytes = static_cast<GLsizei>(2 * halves.size());
  if (storage == Storage::texture) {
    glGetTextureImage(ocean.gl_name(Plane::foam), level, GL_RG, GL_HALF_FLOAT, bytes,
                      halves.data());
  } else {
    glGetNamedBufferSubData(ocean.gl_name(Plane::foam), 0, bytes, halves.data());
  }
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  return {halves.begin(), halves.end()};
}

double mean(const std::vector<float>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

using ShownWater = InOpenGl;
SPINDRIFT_RUN_ON(ShownWater, both_backends());

TEST_P(ShownWater, FoamIsThatOfTheTicksAroundTheTimeInEveryKindOfObject) {
  const Engine engine = make_engine();
  Sea sea(engine.device(), gale);
  std::vector<float> fields(sea.field_count());
  std::vector<float> tick(cells);
  std::vector<float> expected(2 * cells);
  for (int side = 0; side < 2; ++side) {
    sea.read(1 + side / 10.0, fields, tick);
    for (std::size_t cell = 0; cell < cells; ++cell) {
      expected[2 * cell + side] = tick[cell];
    }
  }
  ASSERT_GT(mean(expected), 0.01);
  for (int kind = 0; kind < 4; ++kind) {
    const auto storage = static_cast<Storage>(kind & 1);
    Ocean ocean(engine, gale, {.storage = storage, .sharing = static_cast<Sharing>(kind >> 1)});
    EXPECT_GT(mean(foam_of(ocean, storage)), 0.01);
    // The tick falls in a frame that is never published, and the last frame has none.
    ocean.compute(1.01);
    ocean.update(1.02);
    ocean.update(1.0625);
    ocean.compute(9);
    EXPECT_EQ(ocean.seconds(), 1.0625);
    EXPECT_NEAR(ocean.foam_blend(), 0.625, 1e-6);
    EXPECT_THAT(foam_of(ocean, storage), testing::Pointwise(testing::FloatNear(1e-3F), expected));
    if (storage == Storage::texture) {
      EXPECT_NEAR(mean(foam_of(ocean, storage, 5)) / mean(expected), 1, 0.005);
    }
  }
}

TEST_P(ShownWater, OldFoamFadesWhileTimeRunsAndGoesAtOnceWhilePaused) {
  const Engine engine = make_engine();
  SeaSettings calm = gale;
  calm.wind_speed = 0;
  Ocean running(engine, gale);
  Ocean paused(engine, gale);
  running.change(calm);
  paused.change(calm);
  running.update(0.2);
  paused.update(0);
  EXPECT_GT(mean(foam_of(running)), 0.01);
  EXPECT_EQ(mean(foam_of(paused)), 0);
  running.update(2.2);
  running.update(4.25);
  EXPECT_EQ(mean(foam_of(running)), 0);
}

TEST_P(ShownWater, AGaugeFollowsItsOceanAndMayOutliveIt) {
  const Engine engine = make_engine();
  std::optional<Ocean> ocean(std::in_place, engine, gale);
  Gauge gauge(*ocean);
  const auto height = [](Gauge& asked) {
    return asked.ask(std::array{Place{3, -8}}, 2).water()[0].height;
  };
  SeaSettings changed = gale;
  for (const int resolution : {32, 16}) {
    changed.resolution = resolution;
    changed.seed = resolution;
    ocean->change(changed);
    Gauge fresh(engine.device(), changed);
    EXPECT_EQ(height(gauge), height(fresh));
  }
  const float last = height(gauge);
  ocean.reset();
  EXPECT_EQ(height(gauge), last);
}

TEST_P(ShownWater, AWakesTextureHoldsItsLastStep) {
  const Engine engine = make_engine();
  Wake wake(engine, {.side = 20, .resolution = 32});
  wake.splash({1, 2}, 3, 0.5);
  wake.advance(0.4, {});
  wake.publish();
  std::vector<float> texels(4 * 32 * 32);
  glGetTextureImage(wake.gl_name(), 0, GL_RGBA, GL_FLOAT, 16 * 32 * 32, texels.data());
  EXPECT_GT(std::ranges::max(texels), 0.05);
  EXPECT_TRUE(texels == wake.read());
  wake.advance(0.1, {500, 0});
  EXPECT_EQ(wake.published_centre(), Place{});
}

}  // namespace
}  // namespace spindrift::test
