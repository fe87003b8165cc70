#include "spindrift/fallback.hpp"

namespace spindrift {

bool may_fall_back(const DeviceOptions& options) {
  // A host that lends its context goes on to pass device pointers, which the CPU cannot follow.
  const bool lends = options.cuda.context != nullptr || options.cuda.stream != nullptr;
  return options.backend == Backend::automatic && !lends;
}

std::string fallback_reason(const Error& error) {
  return std::string("Running on the CPU. ") + error.what();
}

}  // namespace spindrift
