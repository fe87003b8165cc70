#include "fft/cuda/kernel_file.hpp"

#include <fmt/format.h>

#include <fstream>
#include <functional>
#include <random>
#include <sstream>

// A file is a line with a checksum, a line with the function's name, and the cubin. The driver
// trusts a cubin, so the checksum is what keeps a damaged one from it.

namespace spindrift::fft::cuda {
namespace {

std::string digest(std::string_view text) {
  return fmt::format("{:016x}", std::hash<std::string_view>()(text));
}

}  // namespace

KernelFile::KernelFile(const std::filesystem::path& folder, std::string_view key)
    : path_(folder / (digest(key) + ".kernel")) {}

std::string KernelFile::checksum(const Cubin& cubin) const {
  return digest(path_.filename().string() + cubin.function + cubin.image);
}

std::optional<Cubin> KernelFile::read() const {
  std::ifstream in(path_, std::ios::binary);
  std::string sum;
  Cubin cubin;
  std::getline(std::getline(in, sum), cubin.function);
  cubin.image = (std::ostringstream() << in.rdbuf()).str();
  return sum == checksum(cubin) ? std::optional(cubin) : std::nullopt;
}

bool KernelFile::write(const Cubin& cubin) const {
  std::error_code error;
  create_directories(path_.parent_path(), error);
  const std::filesystem::path draft =
      fmt::format("{}.{:x}", path_.string(), std::random_device()());
  std::ofstream out(draft, std::ios::binary);
  out << checksum(cubin) << '\n' << cubin.function << '\n' << cubin.image;
  out.close();
  if (out) {
    rename(draft, path_, error);
  }
  const bool written = out && !error;
  remove(draft, error);
  return written;
}

}  // namespace spindrift::fft::cuda
