#pragma once

#include <memory>
#include <mutex>

#include "engine/ocean/whole_sea.hpp"
#include "spindrift/sea.hpp"

namespace spindrift {

struct Sea::Parts {
  std::mutex mutex;
  std::unique_ptr<ocean::WholeSea> sea;
  // For read(), on a device that cannot write host memory.
  DeviceArray<float> field_scratch;
  DeviceArray<float> foam_scratch;
};

}  // namespace spindrift
