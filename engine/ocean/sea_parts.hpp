#pragma once

#include <memory>
#include <mutex>

#include "engine/ocean/simulation.hpp"
#include "spindrift/sea.hpp"

namespace spindrift {

struct Sea::Parts {
  std::mutex mutex;
  std::unique_ptr<ocean::Simulation> simulation;
  DeviceArray<float> scratch;  ///< For read(), on a device that cannot write host memory.
};

}  // namespace spindrift
