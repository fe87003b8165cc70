#pragma once

#include <vector>

#include "spindrift/checks.hpp"

namespace spindrift::demo {

struct MachineChecks {
  std::vector<Check> cuda;  ///< driver, device, nvrtc and cufft.
  Check gl;
  Check interop;

  /// The first of `cuda` that did not pass. Null if CUDA works.
  [[nodiscard]] const Check* cuda_failure() const;
  [[nodiscard]] std::vector<Check> all() const;
};

/// OpenGL is the display's, as a view with these options would get it; with no display, headless.
/// Call it before starting threads.
MachineChecks check_machine(const DeviceOptions& options);

}  // namespace spindrift::demo
