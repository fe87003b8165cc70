#include "fft/cuda/kernel_cache.hpp"

#include <fmt/core.h>

#include "fft/cuda/kernel_file.hpp"

namespace spindrift::fft::cuda {
namespace {

std::filesystem::path default_folder() {
  const std::filesystem::path caches = os::user_cache_folder();
  return caches.empty() ? caches : caches / "spindrift";
}

}  // namespace

KernelCache::KernelCache(const Nvrtc& nvrtc, const std::filesystem::path& folder)
    : nvrtc_(nvrtc), folder_(folder.empty() ? default_folder() : folder) {}

Cubin KernelCache::get(const CompileJob& job) {
  const KernelFile file(folder_, fmt::format("{} {}", nvrtc_.version(), job.key()));
  if (const auto cached = folder_.empty() ? std::nullopt : file.read()) {
    return *cached;
  }
  ++compilations_;
  Cubin cubin = nvrtc_.compile(job);
  if (!folder_.empty()) {
    file.write(cubin);
  }
  return cubin;
}

}  // namespace spindrift::fft::cuda
