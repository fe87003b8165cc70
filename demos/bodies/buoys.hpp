#pragma once

#include <vector>

#include "demos/bodies/floating_body.hpp"
#include "spindrift/mesh.hpp"

/// Steel buoys with a tower and a lamp. The origin is on the waterline.
namespace spindrift::demo::buoy {

enum class Kind { port, starboard, weather };

inline constexpr double radius = 1.1;

BodyDesign design();
std::vector<MeshVertex> triangles(Kind kind);

}  // namespace spindrift::demo::buoy
