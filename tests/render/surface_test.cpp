#include <algorithm>
#include <cmath>

#include "spindrift/gauge.hpp"
#include "spindrift/spectrum.hpp"
#include "spindrift/wake.hpp"
#include "tests/render/drawing.hpp"

namespace spindrift::test {
namespace {

using Surface = Drawing;
SPINDRIFT_RUN_ON(Surface, both_backends());

/// The share of pixels whose depths differ by more than a share of their own.
double moved_share(const Shot& one, const Shot& other, double tolerance) {
  int moved = 0;
  for (int pixel = 0; pixel < one.count(); ++pixel) {
    moved += std::abs(one.depths[pixel] - other.depths[pixel]) > tolerance * one.depths[pixel];
  }
  return static_cast<double>(moved) / one.count();
}

TEST_P(Surface, HidesAllBelowTheHorizonFarFromTheOrigin) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.wind_speed = 14, .chop = 1.3, .resolution = 64});
  Renderer renderer(engine, RenderQuality::low);
  const Studio studio({320, 180});
  double yaw = 0;
  for (const double height : {4.0, 7.9, 30.0, 500.0, 9000.0}) {
    for (const double pitch : {-15.0, -65.0}) {
      yaw += 77;
      const Shot shot = studio.shoot(
          renderer, ocean, {{100'000 + yaw, height, -100'000.3}, yaw, pitch}, {plain_look});
      int holes = 0;
      int water_in_the_sky = 0;
      for (int pixel = 0; pixel < shot.count(); ++pixel) {
        const double rise = shot.ray(pixel).y;
        holes += rise < -2e-4 && shot.depths[pixel] == 0;
        water_in_the_sky += rise > 0.01 && shot.depths[pixel] > 0;
      }
      EXPECT_EQ(holes, 0) << height << " m, " << pitch << " degrees";
      EXPECT_EQ(water_in_the_sky, 0) << height << " m, " << pitch << " degrees";
    }
  }
}

TEST_P(Surface, DoesNotJitterFarFromTheOrigin) {
  // This sea, and every pattern on it, repeats after 131,072 m.
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.resolution = 64, .tiles = {512, 64, 8}});
  Renderer renderer(engine, RenderQuality::low);
  const Studio studio({160, 90});
  // A float there moves in steps of 16 mm.
  for (const double step : {0.003, 0.006, 0.009}) {
    const Shot home = studio.shoot(renderer, ocean, {{step, 3, step}, 30, -30}, {plain_look});
    const Shot away = studio.shoot(renderer, ocean, {{131'072 + step, 3, -131'072 + step}, 30, -30},
                                   {plain_look});
    EXPECT_EQ(moved_share(home, away, 1e-5), 0);
    EXPECT_LT(difference(home, away), 1e-5);
  }
}

TEST_P(Surface, DoesNotPopAsLevelsMoveOrChange) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.resolution = 64});
  Renderer renderer(engine, RenderQuality::low);
  const Studio studio({160, 90});
  // All levels snap at x = 0 and z = 0, and the finest one goes at a height of 8 m.
  for (const glm::dvec3 step : {glm::dvec3(1e-4, 0, 0), {0, 1e-4, 0}, {0, 0, 1e-4}}) {
    const glm::dvec3 middle(0, 8, 0);
    const Shot before = studio.shoot(renderer, ocean, {middle - step, 40, -35}, {plain_look});
    const Shot after = studio.shoot(renderer, ocean, {middle + step, 40, -35}, {plain_look});
    EXPECT_EQ(moved_share(before, after, 0.003), 0);
    EXPECT_LT(difference(before, after), 0.002);
  }
}

/// The largest height of a drawn point above or below the gauge's surface.
double worst_height(const Shot& shot, Gauge& gauge, double seconds) {
  std::vector<Place> places;
  places.reserve(shot.count());
  for (int pixel = 0; pixel < shot.count(); ++pixel) {
    places.push_back({shot.point(pixel).x, shot.point(pixel).z});
  }
  const Reading reading = gauge.ask(places, seconds);
  double worst = 0;
  for (int pixel = 0; pixel < shot.count(); ++pixel) {
    worst = std::max(worst, std::abs(shot.point(pixel).y - reading.water()[pixel].height));
  }
  return worst;
}

TEST_P(Surface, DepthAgreesWithTheGauge) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {}, 7);
  Renderer renderer(engine, RenderQuality::high);
  const Studio studio({96, 54});
  const Pose pose{{-70'003.4, 3, 812.6}, 100, -70};
  Gauge gauge(ocean);
  EXPECT_LT(worst_height(studio.shoot(renderer, ocean, pose, {plain_look}), gauge, 7), 0.01);

  Wake wake(engine, {.side = 20, .resolution = 128});
  const Place under{pose.position.x, pose.position.z + 1};
  wake.advance(0, under);
  wake.splash(under, 2, 0.3);
  wake.advance(0.1, under);
  wake.publish();
  const Shot shot = studio.shoot(renderer, ocean, pose, {plain_look, &wake});
  EXPECT_GT(worst_height(shot, gauge, 7), 0.1);
  gauge.add(wake);
  EXPECT_LT(worst_height(shot, gauge, 7), 0.01);
}

/// Of the picture's fine detail with itself, `shift` pixels to the right.
double correlation(const Shot& shot, int shift) {
  const auto detail = [&](int pixel) { return shot.grey(pixel) - shot.grey(pixel + 2); };
  double both = 0;
  double left = 0;
  double right = 0;
  for (int pixel = 0; pixel < shot.count(); ++pixel) {
    if (pixel % shot.size.x + shift + 2 < shot.size.x) {
      both += detail(pixel) * detail(pixel + shift);
      left += std::pow(detail(pixel), 2);
      right += std::pow(detail(pixel + shift), 2);
    }
  }
  return both / std::sqrt(left * right);
}

TEST_P(Surface, ShowsNoTilesFromHighAbove) {
  const Engine engine = make_engine();
  const SeaSettings settings{.resolution = 128, .tiles = {757, 137, 23.9, 4.3}};
  const Ocean ocean = ocean_at(engine, settings);
  const Studio studio({411, 120});
  // A pixel is a metre, so the second cascade's tile is a whole number of them.
  const Pose pose{{0, 500, 0}, 0, -90, glm::degrees(2 * std::atan(60.0 / 500))};
  for (const RenderQuality quality : {RenderQuality::low, RenderQuality::medium}) {
    Renderer renderer(engine, quality);
    const Shot shot = studio.shoot(renderer, ocean, pose, {plain_look});
    EXPECT_LT(correlation(shot, static_cast<int>(settings.tiles[1])), 0.2) << to_string(quality);
  }
}

TEST_P(Surface, ShowsNoLevelStepsFromHighAbove) {
  const Engine engine = make_engine();
  Ocean ocean(engine, {.resolution = 64, .foam = 0});
  Renderer renderer(engine, RenderQuality::low);
  const Studio studio({320, 90});
  // The levels' edges run along the rows. Waves average out over those, and over time.
  std::vector<double> rows(90);
  for (int frame = 0; frame < 6; ++frame) {
    ocean.update(11.3 * frame);
    const Shot shot =
        studio.shoot(renderer, ocean, {{0, 500, 0}, 0, -28}, {plain_look}, Encoding::linear);
    for (int pixel = 0; pixel < shot.count(); ++pixel) {
      rows[pixel / shot.size.x] += shot.grey(pixel);
    }
  }
  for (std::size_t row = 1; row + 2 < rows.size(); ++row) {
    const double step = rows[row + 1] - rows[row];
    const double trend = (rows[row] - rows[row - 1] + rows[row + 2] - rows[row + 1]) / 2;
    EXPECT_LT(std::abs(step - trend), 0.02 * rows[row]) << "row " << row;
  }
}

TEST_P(Surface, NeitherPopsNorSweepsAsTheWindTurnsFarOut) {
  const Engine engine = make_engine();
  SeaSettings settings{.wind_speed = 22, .resolution = 64};
  Ocean ocean(engine, settings);
  Renderer renderer(engine, RenderQuality::low);
  const Studio studio({160, 90});
  const auto shoot = [&](double direction, double aside) {
    settings.direction = direction;
    ocean.change(settings);
    ocean.update(3);
    return studio.shoot(renderer, ocean, {{5000, 20, aside}, 0, -30}, {plain_look});
  };
  // Time stands still, so that all change is the wind's. At a degree a second a frame turns it by
  // 1/60 of a degree, in which a sea that turned about the origin would move by 1.45 m.
  const double swept = difference(shoot(45, 0), shoot(45, 1.45));
  Shot last = shoot(45 - 4 / 60.0, 0);
  for (int frame = -3; frame <= 4; ++frame) {
    const Shot next = shoot(45 + frame / 60.0, 0);
    EXPECT_GT(difference(last, next), 0);
    EXPECT_LT(difference(last, next), 0.02 * swept) << "frame " << frame;
    last = next;
  }
}

TEST_P(Surface, DoesNotPopWhenTheTilesDouble) {
  const auto tile_at = [](double wind) {
    return SeaSpectrum({.wind_speed = wind}).settings().tiles[0];
  };
  double wind = 5;
  while (tile_at(wind + 0.002) == tile_at(5)) {
    wind += 0.002;
  }
  const Engine engine = make_engine();
  Ocean ocean(engine, {.wind_speed = wind});
  Renderer renderer(engine, RenderQuality::medium);
  const Studio studio({160, 90});
  const auto shoot = [&](Renderer& with, double seconds) {
    ocean.update(seconds);
    return studio.shoot(with, ocean, {{5000, 30, 0}, 0, -25}, {plain_look});
  };
  const Shot before = shoot(renderer, 3);
  ocean.change({.wind_speed = wind + 0.002});
  const Shot after = shoot(renderer, 3);
  Renderer fresh(engine, RenderQuality::medium);
  // A new renderer lays its copies out in the new tiles at once.
  EXPECT_LT(difference(before, after), 0.5 * difference(before, shoot(fresh, 3)));
  EXPECT_EQ(difference(shoot(renderer, 7), shoot(fresh, 7)), 0);
}

}  // namespace
}  // namespace spindrift::test
