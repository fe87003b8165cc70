#pragma once

#include <string>
#include <vector>

#include "engine/ocean/model.hpp"

namespace spindrift::ocean {

/// See SeaSpectrum::losses().
std::vector<std::string> losses_of(const Model& model);

}  // namespace spindrift::ocean
