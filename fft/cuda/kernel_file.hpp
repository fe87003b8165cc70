#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "fft/cuda/nvrtc.hpp"

namespace spindrift::fft::cuda {

/// Where a cubin is kept on disk. Any number of threads and processes may share it.
class KernelFile {
 public:
  KernelFile(const std::filesystem::path& folder, std::string_view key);

  /// Empty if it is missing or damaged.
  [[nodiscard]] std::optional<Cubin> read() const;
  /// It appears whole or not at all. Returns which.
  bool write(const Cubin& cubin) const;

 private:
  [[nodiscard]] std::string checksum(const Cubin& cubin) const;

  std::filesystem::path path_;
};

}  // namespace spindrift::fft::cuda
