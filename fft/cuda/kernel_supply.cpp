#include "fft/cuda/kernel_supply.hpp"

#include <fmt/core.h>

#include "fft/cuda/libraries.hpp"
#include "spindrift/fallback.hpp"

namespace spindrift::fft::cuda {

KernelFile shipped_file(const std::filesystem::path& folder, int cuda_major,
                        const CompileJob& job) {
  return {folder / fmt::format("sm_{}-cuda{}", job.architecture, cuda_major),
          SPINDRIFT_VERSION " " + job.key()};
}

KernelSupply::KernelSupply(const CudaOptions& options, int driver_version, int architecture)
    : folder_(options.kernel_folder.empty() ? os::own_folder() / "spindrift-kernels"
                                            : options.kernel_folder),
      driver_version_(driver_version) {
  try {
    const Nvrtc nvrtc(chosen_folder(options), driver_version, architecture);
    nvrtc_version_ = nvrtc.version();
    cache_ = std::make_unique<KernelCache>(nvrtc, options.cache_folder);
  } catch (const Error& error) {
    why_no_nvrtc_ = error.cause();
    // Every shipment has this one.
    if (shipped(restage_job(false, architecture))) {
      return;
    }
    std::error_code ignored;
    if (options.kernel_folder.empty() && !exists(folder_, ignored)) {
      throw;
    }
    throw Error(
        error.kind(),
        fmt::format("{} has no kernels of Spindrift " SPINDRIFT_VERSION
                    " for sm_{} and a driver of CUDA {}. {}",
                    folder_.string(), architecture, version_text(driver_version), why_no_nvrtc_),
        "Compile them with spindrift-precompile, or install NVRTC.");
  }
}

std::optional<Cubin> KernelSupply::shipped(const CompileJob& job) const {
  for (int major = driver_version_ / 1000; major >= oldest_cuda; --major) {
    if (auto cubin = shipped_file(folder_, major, job).read()) {
      return cubin;
    }
  }
  return std::nullopt;
}

Cubin KernelSupply::get(const CompileJob& job) {
  if (auto cubin = shipped(job)) {
    return *std::move(cubin);
  }
  if (!cache_) {
    throw BackendError(
        {ErrorKind::unavailable,
         fmt::format("{} lacks a kernel for this size or job: {} on sm_{}. {}", folder_.string(),
                     job.source.type, job.architecture, why_no_nvrtc_),
         "Compile ahead for it too, install NVRTC, or use the CPU back end."});
  }
  try {
    return cache_->get(job);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::out_of_memory) {
      throw;
    }
    throw BackendError(error);
  }
}

}  // namespace spindrift::fft::cuda
