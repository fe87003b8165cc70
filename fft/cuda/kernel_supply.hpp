#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "fft/cuda/kernel_cache.hpp"
#include "fft/cuda/kernel_file.hpp"
#include "spindrift/device.hpp"

namespace spindrift::fft::cuda {

/// The place of a job's cubin among shipped kernels. NVRTC is absent where they are read, so only
/// its major version counts, which a driver must reach.
KernelFile shipped_file(const std::filesystem::path& folder, int cuda_major, const CompileJob& job);

/// Gives a GPU its kernels: those that the host shipped, else from the user's cache or NVRTC. Any
/// thread may use it.
class KernelSupply {
 public:
  /// Throws if there is neither a fit NVRTC nor shipped kernels for this GPU and driver.
  KernelSupply(const CudaOptions& options, int driver_version, int architecture);

  Cubin get(const CompileJob& job);
  /// 0 if there is none.
  [[nodiscard]] int nvrtc_version() const { return nvrtc_version_; }
  [[nodiscard]] std::uint64_t compilations() const { return cache_ ? cache_->compilations() : 0; }

 private:
  [[nodiscard]] std::optional<Cubin> shipped(const CompileJob& job) const;

  std::filesystem::path folder_;
  int driver_version_;
  int nvrtc_version_ = 0;
  std::unique_ptr<KernelCache> cache_;  // Null without NVRTC.
  std::string why_no_nvrtc_;
};

}  // namespace spindrift::fft::cuda
