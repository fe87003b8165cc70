#include "fft/cuda/cufft.hpp"

#include <fmt/format.h>

#include "fft/cuda/libraries.hpp"
#include "spindrift/fallback.hpp"

namespace spindrift::fft::cuda {
namespace {

os::Library open_cufft(const std::filesystem::path& first_folder, int driver_version) {
  std::string why;
  // Its own version is one behind the toolkit's.
  const auto file = [](int major) { return os::library_name("cufft", std::to_string(major - 1)); };
  for (const int major : majors_to_try(first_folder, driver_version / 1000, file)) {
    if (const auto library = open_toolkit_library(first_folder, file(major), why)) {
      return *library;
    }
  }
  throw BackendError(
      {ErrorKind::unavailable,
       fmt::format("No cuFFT for CUDA {} was found ({}).", driver_version / 1000, why),
       "Let ./run fetch it, or set SPINDRIFT_CUDA_PATH to the CUDA toolkit's lib folder."});
}

}  // namespace

Cufft::Cufft(const std::filesystem::path& first_folder, int driver_version)
    : library_(open_cufft(first_folder, driver_version)) {}

void Cufft::check(cufftResult result, const char* call) {
  // By number, since CUDA 13 dropped some of the names and added others.
  switch (const int code = result) {
    case 0:
      return;
    case 2:
      throw Error(ErrorKind::out_of_memory, "The GPU has no memory left for cuFFT.",
                  "Ask for a smaller size or batch, or close other programs that use the GPU.",
                  call, code);
    case 8:
    case 14:
    case 16:
      throw BackendError({ErrorKind::unavailable, "cuFFT does not support this size or layout.",
                          "Use the CPU back end for it, or a smaller batch.", call, code});
    case 7:
    case 17:
    case 18:
    case 19:
      throw BackendError({ErrorKind::unavailable,
                          "cuFFT could not load or use a library that it needs.",
                          "Put NVRTC and nvJitLink of the same toolkit beside it.", call, code});
    default:
      throw Error(ErrorKind::failed, "cuFFT failed.",
                  "Run spindrift doctor, or use the CPU back end.", call, code);
  }
}

}  // namespace spindrift::fft::cuda
