#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>

#include "fft/cuda/nvrtc.hpp"

namespace spindrift::fft::cuda {

/// Keeps cubins on disk, by their sources, options, architecture and NVRTC's version. Any number of
/// threads and processes may share a folder. One that is damaged or read-only only costs time.
class KernelCache {
 public:
  /// An empty folder is the user's own cache.
  KernelCache(const Nvrtc& nvrtc, const std::filesystem::path& folder);

  Cubin get(const CompileJob& job);
  [[nodiscard]] std::uint64_t compilations() const { return compilations_; }

 private:
  Nvrtc nvrtc_;
  std::filesystem::path folder_;
  std::atomic<std::uint64_t> compilations_ = 0;
};

}  // namespace spindrift::fft::cuda
