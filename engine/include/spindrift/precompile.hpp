#pragma once

#include <filesystem>
#include <vector>

#include "spindrift/error.hpp"

namespace spindrift {

struct PrecompileOptions {
  /// What a device will be given as CudaOptions::kernel_folder. Kernels that it has are kept.
  std::filesystem::path folder;
  /// Such as 86 for sm_86. A GPU uses only those of its own.
  std::vector<int> architectures;
  /// Of seas and wakes. Empty: all.
  std::vector<int> resolutions{};
  /// As in CudaOptions.
  std::filesystem::path library_folder{};
};

/// Compiles every kernel that a Sea, Ocean, Gauge, Wake, Renderer or Plan can ask for, whatever its
/// other settings. It needs NVRTC, and no GPU. For a Filter, see CudaOptions::compile_for.
void precompile(const PrecompileOptions& options);

}  // namespace spindrift
