#pragma once

#include <nlohmann/json.hpp>

#include "spindrift/scene.hpp"

namespace spindrift::demo {

/// For each key that names a file, a hash of what the sea takes from it. It is the same on every
/// machine, and null for a file that cannot be read a second time.
nlohmann::json input_digests(const SeaScene& scene);

}  // namespace spindrift::demo
