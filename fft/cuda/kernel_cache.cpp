#include "fft/cuda/kernel_cache.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <functional>
#include <optional>
#include <random>
#include <sstream>

// A file is a line with a checksum, a line with the function's name, and the cubin. The driver
// trusts a cubin, so the checksum is what keeps a damaged one from it.

namespace spindrift::fft::cuda {
namespace {

std::string digest(std::string_view text) {
  return fmt::format("{:016x}", std::hash<std::string_view>()(text));
}

std::string checksum(const std::filesystem::path& file, const Cubin& cubin) {
  return digest(file.filename().string() + cubin.function + cubin.image);
}

std::optional<Cubin> read(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  std::string sum;
  Cubin cubin;
  std::getline(std::getline(in, sum), cubin.function);
  cubin.image = (std::ostringstream() << in.rdbuf()).str();
  return sum == checksum(file, cubin) ? std::optional(cubin) : std::nullopt;
}

void write(const std::filesystem::path& file, const Cubin& cubin) {
  std::error_code ignored;
  create_directories(file.parent_path(), ignored);
  const std::filesystem::path draft = fmt::format("{}.{:x}", file.string(), std::random_device()());
  std::ofstream out(draft, std::ios::binary);
  out << checksum(file, cubin) << '\n' << cubin.function << '\n' << cubin.image;
  out.close();
  if (out) {
    rename(draft, file, ignored);
  }
  remove(draft, ignored);
}

std::filesystem::path default_folder() {
  const std::filesystem::path caches = os::user_cache_folder();
  return caches.empty() ? caches : caches / "spindrift";
}

}  // namespace

KernelCache::KernelCache(const Nvrtc& nvrtc, const std::filesystem::path& folder)
    : nvrtc_(nvrtc), folder_(folder.empty() ? default_folder() : folder) {}

Cubin KernelCache::get(const CompileJob& job) {
  const std::string key = fmt::format("{} {} {} {} {}", nvrtc_.version(), job.options(), job.kernel,
                                      job.main_text(), job.files());
  const std::filesystem::path file = folder_ / (digest(key) + ".kernel");
  if (const auto cached = folder_.empty() ? std::nullopt : read(file)) {
    return *cached;
  }
  ++compilations_;
  Cubin cubin = nvrtc_.compile(job);
  if (!folder_.empty()) {
    write(file, cubin);
  }
  return cubin;
}

}  // namespace spindrift::fft::cuda
