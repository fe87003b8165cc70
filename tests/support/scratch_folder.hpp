#pragma once

#include <filesystem>
#include <random>
#include <string>

namespace spindrift::test {

/// An empty folder that goes with the object.
class ScratchFolder {
 public:
  ScratchFolder() { create_directories(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                ("spindrift test " + std::to_string(std::random_device()()));
};

}  // namespace spindrift::test
