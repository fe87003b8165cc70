#include "fft/cuda/libraries.hpp"

#include <fmt/format.h>

namespace spindrift::fft::cuda {
namespace {

std::filesystem::path locate(const std::filesystem::path& first_folder, const std::string& file) {
  for (const std::filesystem::path& folder :
       {first_folder, os::own_folder(), std::filesystem::path(SPINDRIFT_CUDA_LIBRARY_DIR)}) {
    std::error_code ignored;
    if (!folder.empty() && std::filesystem::exists(folder / file, ignored)) {
      return folder / file;
    }
  }
  return file;
}

}  // namespace

std::filesystem::path chosen_folder(const CudaOptions& options) {
  return options.library_folder.empty()
             ? std::filesystem::path(os::environment("SPINDRIFT_CUDA_PATH"))
             : options.library_folder;
}

std::optional<os::Library> open_toolkit_library(const std::filesystem::path& first_folder,
                                                const std::string& file, std::string& why) {
  std::string words;
  const auto library = os::Library::open(locate(first_folder, file), words);
  if (!library) {
    why += (why.empty() ? "" : "; ") + words;
  }
  return library;
}

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

}  // namespace spindrift::fft::cuda
