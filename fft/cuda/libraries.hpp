#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fft/os.hpp"
#include "spindrift/device.hpp"

namespace spindrift::fft::cuda {

inline constexpr int oldest_cuda = 12;
inline constexpr int newest_cuda = 13;

/// The folder that the user wants searched first, if any.
std::filesystem::path chosen_folder(const CudaOptions& options);

/// Opens one of the toolkit's libraries from the first place that has it: `first_folder`, beside
/// our own library, the toolkit of the build, the system. On failure the loader's words are added
/// to `why`, so that a broken library is still named after an older version was looked for.
std::optional<os::Library> open_toolkit_library(const std::filesystem::path& first_folder,
                                                const std::string& file, std::string& why);

/// CUDA's major versions up to `newest`, in the order in which to try a library whose file is
/// `file_of(major)`: by the place that has it, and within one place the newest first.
std::vector<int> majors_to_try(const std::filesystem::path& first_folder, int newest,
                               const std::function<std::string(int)>& file_of);

/// "13.0" for 13000.
std::string version_text(int version);

}  // namespace spindrift::fft::cuda
