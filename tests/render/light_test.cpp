#include <algorithm>
#include <cmath>

#include "tests/render/drawing.hpp"

namespace spindrift::test {
namespace {

using Light = Drawing;
SPINDRIFT_RUN_ON(Light, both_backends());

int bad_pixels(const Shot& shot) {
  int bad = 0;
  for (int pixel = 0; pixel < shot.count(); ++pixel) {
    const glm::vec4 colour = shot.colours[pixel];
    bad += !std::isfinite(shot.grey(pixel)) || std::min({colour.r, colour.g, colour.b}) < 0 ||
           !Range{0, 1}.contains(shot.depths[pixel]);
  }
  return bad;
}

double mean_grey(const Shot& shot, int from_row, int to_row) {
  double sum = 0;
  for (int pixel = shot.index(0, from_row); pixel < shot.index(0, to_row); ++pixel) {
    sum += shot.grey(pixel);
  }
  return sum / shot.index(0, to_row - from_row);
}

double redness(const Shot& shot, glm::dvec3 point) {
  const glm::dvec3 colour = shot.around(shot.pixel_of(point), 1);
  return colour.r / colour.b;
}

void expect_finite_at_the_extremes(const Engine& engine, RenderQuality quality) {
  const std::vector<Look> looks{{},
                                {0, -5, 1, 0.05, {0, 0, 0}, 0.1, -10, 0},
                                {0, 90, 0, 300, {1, 1, 1}, 100, 10, 1},
                                {0, 0, 0.6, 0.5, {1, 0, 0}, 100, 10, 0},
                                {180, -5, 0, 300, {0, 0, 1}, 1, 10, 0}};
  const std::vector<SeaSettings> seas{
      {.wind_speed = 0, .resolution = 16},
      {.wind_speed = 150, .fetch_km = 1e5, .chop = 10, .resolution = 16, .foam = 100},
      {.depth = 0.1, .swell_height = 50, .swell_period = 1, .resolution = 16}};
  // Odd sizes put a pixel's centre on the axis: straight up, straight down and at the sun.
  const std::vector<Pose> poses{{{0, 0, 0}, 0, 0},          {{0, 2, 0}, 0, -90},
                                {{0, -3, 0}, 0, 90},        {{1e9, 1e5, -1e9}, 0, -20, 170},
                                {{0, -20'000, 0}, 0, 0, 1}, {{0, 0.5, 0}, 0, 0}};
  Renderer renderer(engine, quality);
  const Studio studio({15, 9});
  for (std::size_t sea = 0; sea < seas.size(); ++sea) {
    Ocean ocean(engine, seas[sea]);
    ocean.update(1e6);
    for (std::size_t look = 0; look < looks.size(); ++look) {
      // Each pair of a pose and a look comes up with one of the seas.
      for (std::size_t pose = (sea + look) % 3; pose < poses.size(); pose += 3) {
        const Shot shot =
            studio.shoot(renderer, ocean, poses[pose], {looks[look]}, Encoding::linear);
        EXPECT_EQ(bad_pixels(shot), 0) << "sea " << sea << ", look " << look << ", pose " << pose;
      }
    }
  }
}

TEST_P(Light, IsFiniteAtTheExtremesAtLowQuality) {
  expect_finite_at_the_extremes(make_engine(), RenderQuality::low);
}

TEST_P(Light, IsFiniteAtTheExtremesAtHighQuality) {
  expect_finite_at_the_extremes(make_engine(), RenderQuality::high);
}

TEST_P(Light, EveryQualityShowsTheSameSeaMirroringTheSky) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.resolution = 64, .foam = 0});
  const Studio studio({96, 54});
  const Look black_water{.cloud_cover = 0, .water_colour = {0, 0, 0}, .bloom = 0};
  std::vector<double> seas;
  for (const RenderQuality quality : all_qualities) {
    Renderer renderer(engine, quality);
    const Shot shot =
        studio.shoot(renderer, ocean, {{0, 6, 0}, 0, 0}, {black_water}, Encoding::linear);
    EXPECT_EQ(bad_pixels(shot), 0);
    const double sky = mean_grey(shot, 29, 54);
    const double far = mean_grey(shot, 20, 26);
    EXPECT_THAT(far / sky, testing::AllOf(testing::Gt(0.15), testing::Lt(0.7)));
    EXPECT_LT(mean_grey(shot, 0, 6), 0.6 * far);
    seas.push_back(mean_grey(shot, 0, 26));
    EXPECT_NEAR(seas.back(), seas.front(), 0.15 * seas.front()) << to_string(quality);
  }
}

TEST_P(Light, GlitterAndGlareFollowTheSun) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.wind_speed = 5, .resolution = 64});
  Renderer renderer(engine, RenderQuality::low);
  const Studio studio({320, 180});
  for (const double azimuth : {-20.0, 25.0}) {
    Look look{.sun_azimuth = azimuth, .sun_elevation = 12, .cloud_cover = 0, .bloom = 0};
    const Pose pose{{0, 10, 0}, 0, 0};
    const Shot sharp = studio.shoot(renderer, ocean, pose, {look}, Encoding::linear);
    const auto towards = [&](double degrees, double rise) {
      const double angle = glm::radians(degrees);
      return sharp.pixel_of(pose.position + glm::dvec3(std::cos(angle), rise, std::sin(angle)));
    };
    const double rise = std::tan(glm::radians(look.sun_elevation));
    EXPECT_GT(sharp.around(towards(azimuth, rise), 1).r, 20);
    EXPECT_GT(sharp.around(towards(azimuth, -rise), 6).r,
              10 * sharp.around(towards(-azimuth, -rise), 6).r);

    look.bloom = 0.3;
    const Shot glaring = studio.shoot(renderer, ocean, pose, {look}, Encoding::linear);
    const int beside = towards(azimuth + 2, rise);
    EXPECT_GT(glaring.grey(beside), 1.2 * sharp.grey(beside));
    // Glare moves light and makes none; some leaves the picture.
    EXPECT_NEAR(mean_grey(glaring, 0, 180) / mean_grey(sharp, 0, 180), 0.97, 0.035);
  }
}

TEST_P(Light, FoamWhitensAGaleUnlessItIsOff) {
  const Engine engine = make_engine();
  Renderer renderer(engine, RenderQuality::low);
  const Studio studio({160, 90});
  const auto white_share = [&](double foam) {
    const Ocean ocean = ocean_at(engine, {.wind_speed = 20, .resolution = 128, .foam = foam});
    const Shot shot = studio.shoot(renderer, ocean, {{0, 80, 0}, 40, -50}, {plain_look});
    const auto white = std::ranges::count_if(shot.colours, [](glm::vec4 c) { return c.r > 0.4; });
    return static_cast<double>(white) / shot.count();
  };
  EXPECT_EQ(white_share(0), 0);
  EXPECT_THAT(white_share(1), testing::AllOf(testing::Gt(0.02), testing::Lt(0.3)));
}

TEST_P(Light, UnderWaterTheSkyFillsSnellsWindow) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.wind_speed = 0, .resolution = 16});
  Renderer renderer(engine, RenderQuality::low);
  const Studio studio({128, 128});
  const auto shoot = [&](double depth) {
    return studio.shoot(renderer, ocean, {{0, -depth, 0}, 0, 90, 120}, {plain_look},
                        Encoding::linear);
  };
  const Shot shot = shoot(1);
  const auto red_at = [&](double degrees) {
    return shot.colours[shot.pixel_of({std::tan(glm::radians(degrees)), 0, 0})].r;
  };
  // The window's edge is at asin(1 / 1.333) = 48.6 degrees, and deep water has hardly any red.
  EXPECT_GT(red_at(46), 10 * red_at(51));

  const int zenith = shot.index(64, 64);
  const glm::dvec3 kept = shoot(8).around(zenith, 2) / shot.around(zenith, 2);
  EXPECT_LT(kept.r, 0.3 * kept.b);
}

TEST_P(Light, TheWaterlineDividesThePicture) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.wind_speed = 0, .resolution = 16});
  Renderer renderer(engine, RenderQuality::low);
  const Studio studio({64, 64});
  // With the eye 3 cm up, the surface crosses the near plane 10 rows below the horizon.
  const Shot shot = studio.shoot(renderer, ocean, {{0, 0.03, 0}, 0, 0}, {plain_look});
  const Shot under = studio.shoot(renderer, ocean, {{0, -0.15, 0}, 0, 0}, {plain_look});
  const Shot above = studio.shoot(renderer, ocean, {{0, 1, 0}, 0, 0}, {plain_look});
  EXPECT_NEAR(mean_grey(shot, 0, 18), mean_grey(under, 0, 18), 0.02);
  EXPECT_NEAR(mean_grey(shot, 24, 64), mean_grey(above, 24, 64), 0.02);
  EXPECT_GT(shot.colours[shot.index(32, 27)].r, 2 * shot.colours[shot.index(32, 16)].r);
}

TEST_P(Light, AModelIsLitMirroredAndSeenThroughTheWater) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.wind_speed = 0, .resolution = 16});
  const Mesh mesh(engine, box({1, 2, 1}, {0.8F, 0, 0}));
  const glm::dvec3 place(100'000, 0, 0);
  const std::array models{Model{&mesh, {place.x, 0, 0}}};
  const Studio studio({128, 96});
  const auto red_at = [&](const Shot& shot, glm::dvec3 point) {
    return redness(shot, place + point);
  };
  for (const RenderQuality quality : {RenderQuality::low, RenderQuality::medium}) {
    SCOPED_TRACE(to_string(quality));
    Renderer renderer(engine, quality);
    const auto shoot = [&](double azimuth, glm::dvec3 eye, double pitch) {
      const Look look{.sun_azimuth = azimuth, .sun_elevation = 30, .cloud_cover = 0, .bloom = 0};
      return studio.shoot(renderer, ocean, {place + eye, 0, pitch}, {look, nullptr, models},
                          Encoding::linear);
    };
    const Shot sunny = shoot(180, {-10, 2, 0}, -10);
    const int face = sunny.pixel_of(place + glm::dvec3(-1, 1, 0));
    EXPECT_NEAR(sunny.point(face).x, place.x - 1, 0.002);
    EXPECT_GT(sunny.colours[face].r, 4 * shoot(60, {-10, 2, 0}, -10).colours[face].r);
    EXPECT_GT(red_at(sunny, {-1, -1.5, 0}), 2 * red_at(sunny, {-1, -1.5, 3}));

    const Shot steep = shoot(180, {-4, 5, 0}, -60);
    EXPECT_GT(red_at(steep, {-1, -0.5, 0}), 3 * red_at(steep, {-1, -0.5, 2}));
    const Shot dived = shoot(180, {-3, -1, 0}, 0);
    EXPECT_GT(red_at(dived, {-1, -1, 0}), 5 * red_at(dived, {-1, -1, 1.2}));
  }
}

TEST_P(Light, AModelInTheAirIsMirroredToo) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.wind_speed = 0, .resolution = 16});
  const Mesh mesh(engine, box({1, 1, 1}, {0.8F, 0, 0}));
  const std::array models{Model{&mesh, {0, 4, 0}}};
  Renderer renderer(engine, RenderQuality::low);
  const Look look{.sun_azimuth = 180, .sun_elevation = 30, .cloud_cover = 0, .bloom = 0};
  const Shot shot = Studio({128, 96}).shoot(renderer, ocean, {{-20, 2, 0}, 0, 0},
                                            {look, nullptr, models}, Encoding::linear);
  EXPECT_GT(redness(shot, {-1, -4, 0}), 2 * redness(shot, {-1, -4, 4}));
}

TEST_P(Light, AModelShadesTheWater) {
  const Engine engine = make_engine();
  const Ocean ocean = ocean_at(engine, {.wind_speed = 0, .resolution = 16});
  const Mesh mesh(engine, box({1, 1, 1}, {0.5F, 0.5F, 0.5F}));
  const std::array models{Model{&mesh, {0, 3, 0}}};
  Renderer renderer(engine, RenderQuality::medium);
  const Look look{.sun_azimuth = 0, .sun_elevation = 45, .cloud_cover = 0, .bloom = 0};
  const Shot shot = Studio({96, 96}).shoot(renderer, ocean, {{0, 20, 0}, 0, -90},
                                           {look, nullptr, models}, Encoding::linear);
  EXPECT_LT(shot.grey(shot.pixel_of({-3, 0, 0})), 0.7 * shot.grey(shot.pixel_of({-3, 0, 3})));
}

}  // namespace
}  // namespace spindrift::test
