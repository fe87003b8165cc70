#include "demos/bodies/buoys.hpp"

#include <glm/common.hpp>

#include <array>

#include "demos/bodies/shapes.hpp"

namespace spindrift::demo::buoy {
namespace {

constexpr float bottom = -0.5F;
constexpr float deck = 0.6F;
constexpr float platform = 2.9F;
/// Four ways from the axis, each a quarter turn from the last.
constexpr std::array<glm::vec3, 4> quarters{{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}};

/// A point on one of the tower's legs.
glm::vec3 leg(std::size_t index, float upwards) {
  return quarters[index % 4] * glm::mix(0.8F, 0.32F, upwards) +
         glm::vec3(0, glm::mix(deck, platform, upwards), 0);
}

void add_hull(Shapes& shapes, const Paint& paint) {
  const auto side = static_cast<float>(radius);
  const Paint weed{{0.035F, 0.04F, 0.02F}, 0.7F};
  shapes.lathe({}, {{0, -2.1F}, {0.35F, -2.1F}, {0.35F, -1.8F}, {0.18F, -1.75F}, {0.18F, -0.8F}},
               weed);
  shapes.lathe({}, {{0.18F, -0.8F}, {0.9F, bottom}, {side, -0.25F}, {side, 0.08F}}, weed);
  shapes.lathe({}, {{side, 0.08F}, {side, 0.48F}, {side - 0.1F, deck}, {0, deck + 0.08F}}, paint);
  shapes.hoop({0, 0.42F, 0}, side * quarters[0], side * quarters[1], 0.11F, paints::rubber);
}

void add_tower(Shapes& shapes, const Paint& paint) {
  for (std::size_t i = 0; i < quarters.size(); ++i) {
    shapes.rod(leg(i, 0), leg(i, 1), 0.042F, paint);
    shapes.rod(leg(i, 0.5F), leg(i + 1, 0.5F), 0.028F, paint);
    shapes.rod(leg(i, 0), leg(i + 1, 0.5F), 0.022F, paint);
    shapes.rod(leg(i + 1, 0), leg(i, 0.5F), 0.022F, paint);
  }
  shapes.lathe({0, platform, 0}, {{0, 0}, {0.45F, 0}, {0.45F, 0.06F}, {0, 0.06F}}, paint);
  shapes.lathe({0, deck, 0}, {{0.25F, 0}, {0.25F, 0.45F}, {0, 0.5F}}, paints::steel);
}

/// Covers the tower's sides between two shares of its height.
void add_boards(Shapes& shapes, float low, float high, const Paint& paint) {
  for (std::size_t i = 0; i < quarters.size(); ++i) {
    const auto board = [&](float u, float v) {
      const float upwards = glm::mix(low, high, v);
      return glm::mix(leg(i + 1, upwards), leg(i, upwards), u);
    };
    shapes.sheet(board, 1, 1, paint);
  }
}

void add_lamp(Shapes& shapes, float height, glm::vec3 colour) {
  shapes.lathe({0, platform, 0}, {{0.05F, 0}, {0.05F, height}}, paints::steel);
  shapes.lathe({0, platform + height, 0}, {{0, 0}, {0.09F, 0}, {0.09F, 0.17F}, {0, 0.22F}},
               {colour, 0.2F, 1});
}

void add_instruments(Shapes& shapes) {
  add_boards(shapes, 0.55F, 0.88F, {{0.01F, 0.018F, 0.07F}, 0.12F});  // Solar panels.
  shapes.hoop({0, platform + 0.45F, 0}, 0.45F * quarters[0], 0.45F * quarters[1], 0.045F,
              paints::steel);
  for (const glm::vec3& way : quarters) {
    const glm::vec3 foot = 0.44F * way + glm::vec3(0, platform, 0);
    const glm::vec3 top = foot + glm::vec3(0, way.x != 0 ? 1.1F : 0.45F, 0);
    shapes.rod(foot, top, 0.02F, paints::steel);
    if (way.x != 0) {  // A wind vane.
      shapes.rod(top - glm::vec3(0, 0, 0.22F), top + glm::vec3(0, 0, 0.2F), 0.03F, paints::white);
      shapes.plate(top + glm::vec3(0, -0.08F, 0.12F), {0, 0, 0.16F}, {0, 0.22F, 0.03F},
                   paints::white);
    }
  }
}

}  // namespace

BodyDesign design() {
  BodyDesign design{.centre_of_mass{0, -0.55, 0},  // There is ballast below the hull.
                    .gyration{1.1, 0.8, 1.1},
                    .damping{1.6, 3, 1.6},
                    .drag{0.6, 1, 0.6}};
  for (const glm::vec3& way : quarters) {
    design.floats.push_back({0.7 * radius * glm::dvec3(way) + glm::dvec3(0, (deck + bottom) / 2, 0),
                             0.785 * radius * radius, deck - bottom});
  }
  design.floats.push_back({{0, -1.4, 0}, 0.15, 1.4});  // The tail, whose drag steadies it.
  return trimmed(design);
}

std::vector<MeshVertex> triangles(Kind kind) {
  const Paint paint =
      std::array{paints::red, paints::green, paints::yellow}.at(static_cast<std::size_t>(kind));
  Shapes shapes;
  add_hull(shapes, paint);
  add_tower(shapes, paint);
  const glm::vec3 mark(0, platform + 0.2F, 0);
  if (kind == Kind::weather) {
    add_instruments(shapes);
    add_lamp(shapes, 0.55F, {1, 0.7F, 0.1F});
    return shapes.take();
  }
  add_boards(shapes, 0.55F, 0.98F, paint);
  if (kind == Kind::port) {
    shapes.lathe(mark, {{0, 0}, {0.31F, 0}, {0.31F, 0.65F}, {0, 0.65F}}, paint);
    add_lamp(shapes, 0.95F, {1, 0.05F, 0.03F});
  } else {
    shapes.lathe(mark, {{0, 0}, {0.42F, 0}, {0.04F, 0.72F}}, paint);
    add_lamp(shapes, 0.95F, {0.05F, 1, 0.25F});
  }
  return shapes.take();
}

}  // namespace spindrift::demo::buoy
