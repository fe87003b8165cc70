#pragma once

#include <cufftXt.h>

#include <filesystem>

#include "fft/os.hpp"

namespace spindrift::fft::cuda {

/// NVIDIA's FFT library. It is opened only when a plan needs it, since it is large.
class Cufft {
 public:
  /// Opens the newest that a driver of `driver_version` runs.
  Cufft(const std::filesystem::path& first_folder, int driver_version);

  [[nodiscard]] const os::Library& library() const { return library_; }

  /// Throws an Error that explains `result`, unless it is a success.
  static void check(cufftResult result, const char* call);

 private:
  os::Library library_;
};

/// Calls a cuFFT function by its name and type, and gives its raw result.
#define SPINDRIFT_CUFFT_RAW(cufft, name, ...) \
  (cufft).library().find<decltype(&(name))>(#name)(__VA_ARGS__)

/// The same, checked.
#define SPINDRIFT_CUFFT(cufft, name, ...) \
  ::spindrift::fft::cuda::Cufft::check(SPINDRIFT_CUFFT_RAW(cufft, name, __VA_ARGS__), #name)

}  // namespace spindrift::fft::cuda
