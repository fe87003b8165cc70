#pragma once

#include <vector>

#include "demos/bodies/floating_body.hpp"
#include "spindrift/mesh.hpp"
#include "spindrift/range.hpp"

/// A pilot launch, with its origin amidships on the waterline.
namespace spindrift::demo::boat {

inline constexpr double length = 9;
inline constexpr double beam = 3;
inline constexpr double draught = 0.55;
inline constexpr double top_speed = 7;
inline constexpr Range throttles{-0.5, 1};

struct Helm {
  double throttle = 0;  ///< The speed that it reaches in calm water, as a share of the top speed.
  double rudder = 0;    ///< -1 is hard to port, and 1 hard to starboard.
};

BodyDesign design();
/// Pushes it with its propeller and rudder, for the next step.
void drive(FloatingBody& body, const Helm& helm);
std::vector<MeshVertex> triangles();

}  // namespace spindrift::demo::boat
