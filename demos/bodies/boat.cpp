#include "demos/bodies/boat.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "demos/bodies/shapes.hpp"

namespace spindrift::demo::boat {
namespace {

// The hull's lines. `along` is 0 at the transom and 1 at the stem.
constexpr auto keel = static_cast<float>(-draught);

float sheer(float along) { return 0.85F + (0.6F * along * along); }

/// On the starboard side.
glm::vec3 hull_point(float along, float height) {
  const float depth = std::clamp((sheer(along) - height) / (sheer(along) - keel), 0.0F, 1.0F);
  const float bow = std::max(along - 0.42F, 0.0F) / 0.58F;
  const float stern = std::max(0.42F - along, 0.0F) / 0.42F;
  const float plan = (1 - std::pow(bow, 2.5F)) * (1 - (0.12F * stern * stern));
  // Round bilges aft, and a flared V forward.
  const float section =
      (1 - std::pow(depth, 7 - (5.2F * bow))) * (1 - ((0.08F + (0.3F * bow)) * depth));
  const float rake = (0.9F * depth) + (0.9F * std::pow(depth, 5.0F));
  const auto whole = static_cast<float>(length);
  return {(along * (whole - rake)) - (whole / 2), height,
          static_cast<float>(beam / 2) * plan * section};
}

glm::vec3 deck_edge(float along, float side) {
  return hull_point(along, sheer(along)) * glm::vec3(1, 1, side);
}

/// Paints the hull between two heights, which may pass the sheer.
void add_strake(Shapes& shapes, float low, float high, int rows, const Paint& paint) {
  const auto point = [=](float along, float upwards) {
    return hull_point(along, glm::mix(low, std::min(high, sheer(along)), upwards));
  };
  shapes.sheet(point, 32, rows, paint);
  shapes.sheet([&](float u, float v) { return point(1 - u, v) * glm::vec3(1, 1, -1); }, 32, rows,
               paint);
  shapes.sheet([&](float u, float v) { return point(0, v) * glm::vec3(1, 1, (2 * u) - 1); }, 1,
               rows, paint);
}

void add_hull(Shapes& shapes) {
  add_strake(shapes, keel, 0.12F, 6, {{0.25F, 0.025F, 0.02F}, 0.6F});
  add_strake(shapes, 0.12F, 0.22F, 1, paints::white);
  add_strake(shapes, 0.22F, 9, 4, {{0.02F, 0.07F, 0.22F}, 0.25F});
  const auto deck = [](float across, float along) {
    const float side = (2 * across) - 1;
    const glm::vec3 edge = deck_edge(along, 1);
    return glm::vec3(edge.x, edge.y + (0.05F * edge.z * (1 - (side * side))), side * edge.z);
  };
  shapes.sheet(deck, 6, 32, {{0.42F, 0.29F, 0.16F}, 0.8F});
  shapes.rod(deck_edge(0, -1), deck_edge(0, 1), 0.085F, paints::rubber);
  for (const float side : {-1.0F, 1.0F}) {
    shapes.tube([=](float along) { return deck_edge(along, side); }, 0.085F, 32, paints::rubber);
    const auto rail = [=](float along, float height) {
      return deck_edge(0.02F + (0.965F * along), 0.9F * side) + glm::vec3(0, height, 0);
    };
    shapes.tube([&](float along) { return rail(along, 0.7F); }, 0.022F, 24, paints::steel);
    for (int post = 0; post <= 8; ++post) {
      const float along = static_cast<float>(post) / 8;
      shapes.rod(rail(along, 0), rail(along, 0.7F), 0.018F, paints::steel);
    }
  }
}

/// A deckhouse with round corners, whose walls lean in.
struct House {
  float middle;
  glm::vec2 half;  ///< Its half length and half width at the floor.
  float floor;
  float roof;
  float rake;  ///< How far the front leans back, a metre up.

  [[nodiscard]] glm::vec3 wall(float turns, float height, float proud = 0) const {
    const float angle = -2 * std::numbers::pi_v<float> * turns;
    const glm::vec2 way(std::cos(angle), std::sin(angle));
    const glm::vec2 edge = way / std::pow(std::pow(way.x, 6.0F) + std::pow(way.y, 6.0F), 1 / 6.0F);
    const float rise = height - floor;
    const glm::vec2 reach = edge * (half + proud - rise * glm::vec2(rake / 2, 0.07F));
    return {middle - (rise * rake / 2) + reach.x, height, reach.y};
  }

  void add(Shapes& shapes, float eaves, const Paint& roof_paint) const {
    shapes.sheet([&](float u, float v) { return wall(u, glm::mix(floor, roof, v)); }, 48, 1,
                 paints::white);
    const glm::vec3 top = (wall(0, roof) + wall(0.5F, roof)) / 2.0F;
    const auto dome = [&](float turns, float inwards) {
      const float angle = inwards * std::numbers::pi_v<float> / 2;
      return glm::mix(top, wall(turns, roof, eaves), std::sqrt(std::max(std::cos(angle), 0.0F))) +
             glm::vec3(0, 0.14F * std::sin(angle), 0);
    };
    shapes.sheet(dome, 48, 5, roof_paint);
  }

  /// From and to are in turns from the bow.
  void add_window(Shapes& shapes, float from, float to, float low, float high) const {
    for (const float side : {-1.0F, 1.0F}) {
      const auto pane = [&](float u, float v) {
        return wall(side * glm::mix(from, to, side > 0 ? u : 1 - u), glm::mix(low, high, v),
                    0.012F);
      };
      shapes.sheet(pane, 5, 1, paints::glass);
    }
  }
};

constexpr House wheelhouse{-0.35F, {1.45F, 1.0F}, 0.9F, 2.65F, 0.28F};

void add_houses(Shapes& shapes) {
  wheelhouse.add(shapes, 0.13F, paints::orange);
  for (const glm::vec2 turns : {glm::vec2(0.005F, 0.105F), glm::vec2(0.135F, 0.23F),
                                glm::vec2(0.245F, 0.35F), glm::vec2(0.405F, 0.485F)}) {
    wheelhouse.add_window(shapes, turns.x, turns.y, 1.88F, 2.47F);
  }
  constexpr House cabin{1.6F, {1.2F, 0.7F}, 1.0F, 1.58F, 0.5F};
  cabin.add(shapes, 0, paints::white);
  cabin.add_window(shapes, 0.17F, 0.27F, 1.34F, 1.49F);
  shapes.box({-3.7F, 0.85F, -0.5F}, {-2.6F, 1.2F, 0.5F}, paints::white);
  shapes.hoop({-1.87F, 1.45F, 0.4F}, {0, 0.25F, 0}, {0, 0, 0.25F}, 0.11F, paints::orange);
  shapes.lathe({3.6F, 1.3F, 0}, {{0.06F, 0}, {0.06F, 0.25F}, {0.1F, 0.3F}, {0, 0.33F}},
               paints::steel);
}

void add_mast(Shapes& shapes) {
  const glm::vec3 head(-1.3F, 4.1F, 0);
  shapes.rod({-1.05F, 2.7F, 0}, head, 0.045F, paints::white);
  shapes.rod({-1.22F, 3.65F, -0.55F}, {-1.22F, 3.65F, 0.55F}, 0.022F, paints::white);
  shapes.lathe(head, {{0.06F, 0}, {0.06F, 0.12F}, {0, 0.15F}}, {{1, 0.95F, 0.8F}, 0.2F, 1});
  shapes.lathe(
      {-0.3F, 2.75F, 0},
      {{0.12F, 0}, {0.12F, 0.14F}, {0.32F, 0.16F}, {0.32F, 0.28F}, {0.24F, 0.35F}, {0, 0.37F}},
      paints::white);
  for (const float side : {-1.0F, 1.0F}) {
    shapes.rod({-1.5F, 2.7F, 0.7F * side}, {-1.8F, 4.4F, 0.75F * side}, 0.011F, paints::white);
    const Paint lamp{side < 0 ? glm::vec3(1, 0.03F, 0.02F) : glm::vec3(0.02F, 1, 0.2F), 0.2F, 1};
    shapes.lathe({0.1F, 2.74F, 0.75F * side}, {{0.05F, 0}, {0.05F, 0.12F}, {0, 0.14F}}, lamp);
  }
}

}  // namespace

BodyDesign design() {
  BodyDesign design{.centre_of_mass{0, 0.05, 0},
                    .gyration{1.25, 2.4, 2.4},
                    .damping{0.12, 3.5, 0.9},
                    .drag{0.028, 0.8, 0.6}};
  constexpr int stations = 6;
  constexpr double mean_draught = 0.65 * draught;
  for (int station = 0; station < stations; ++station) {
    const float along = (static_cast<float>(station) + 0.5F) / stations;
    const glm::dvec3 waterline = hull_point(along, 0.2F);
    for (const double side : {-0.6, 0.6}) {
      design.floats.push_back({{waterline.x, (sheer(along) - mean_draught) / 2, side * waterline.z},
                               waterline.z * length / stations,
                               sheer(along) + mean_draught});
    }
  }
  // The wheelhouse rights it after a capsize.
  design.floats.push_back({{wheelhouse.middle, (wheelhouse.floor + wheelhouse.roof) / 2, 0},
                           3.2 * wheelhouse.half.x * wheelhouse.half.y,
                           wheelhouse.roof - wheelhouse.floor});
  return trimmed(design);
}

void drive(FloatingBody& body, const Helm& helm) {
  constexpr glm::dvec3 propeller{-4, -0.4, 0};
  const BodyDesign& design = body.design();
  const glm::dquat attitude = body.pose().attitude;
  const glm::dvec3 way = glm::conjugate(attitude) * body.velocity_at(propeller);
  const double wanted = helm.throttle * top_speed;
  const double thrust = (design.damping.x + (design.drag.x * std::abs(wanted))) * wanted;
  const double speed = std::clamp(way.x, -top_speed, top_speed);
  // The rudder works in the propeller's wash too. The skeg keeps the stern from sliding.
  const double aside =
      (-helm.rudder * ((0.26 * speed) + (0.55 * thrust))) - (0.03 * std::abs(speed) * way.z);
  const double grip = design.mass * std::min(body.wetness(), 1.0);
  body.push(grip * (attitude * glm::dvec3(thrust, 0, aside)), propeller);
}

std::vector<MeshVertex> triangles() {
  Shapes shapes;
  add_hull(shapes);
  add_houses(shapes);
  add_mast(shapes);
  return shapes.take();
}

}  // namespace spindrift::demo::boat
