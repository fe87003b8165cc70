#include "fft/cuda/libraries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

namespace spindrift::fft::cuda {
namespace {

/// In the order of the search. The system's own come after them.
std::array<std::filesystem::path, 3> folders_to_search(const std::filesystem::path& first_folder) {
  return {first_folder, os::own_folder(), SPINDRIFT_CUDA_LIBRARY_DIR};
}

/// The index of the first that has the file, or their count.
std::size_t first_with(std::span<const std::filesystem::path> folders, const std::string& file) {
  const auto has_it = [&](const std::filesystem::path& folder) {
    std::error_code ignored;
    return !folder.empty() && std::filesystem::exists(folder / file, ignored);
  };
  return std::ranges::find_if(folders, has_it) - folders.begin();
}

std::filesystem::path locate(const std::filesystem::path& first_folder, const std::string& file) {
  const auto folders = folders_to_search(first_folder);
  const std::size_t index = first_with(folders, file);
  return index < folders.size() ? folders.at(index) / file : std::filesystem::path(file);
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

std::vector<int> majors_to_try(const std::filesystem::path& first_folder, int newest,
                               const std::function<std::string(int)>& file_of) {
  std::vector<int> majors;
  for (int major = newest; major >= oldest_cuda; --major) {
    majors.push_back(major);
  }
  const auto folders = folders_to_search(first_folder);
  std::ranges::sort(majors, {}, [&](int major) {
    return std::pair(first_with(folders, file_of(major)), -major);
  });
  return majors;
}

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

}  // namespace spindrift::fft::cuda
