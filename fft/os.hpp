#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// All of the library that depends on the operating system.

namespace spindrift::fft::os {

/// A shared library. It stays loaded until the process ends, since NVIDIA's keep threads running.
class Library {
 public:
  /// A bare name is searched for as the system does. On failure `why` gets the loader's words.
  static std::optional<Library> open(const std::filesystem::path& file, std::string& why);

  /// Null if there is no such function.
  template <class Pointer>
  [[nodiscard]] Pointer find(const char* name) const {
    return reinterpret_cast<Pointer>(symbol(name));
  }

 private:
  explicit Library(void* handle) : handle_(handle) {}
  [[nodiscard]] void* symbol(const char* name) const;

  void* handle_;
};

/// The file name of a library: ("cuda", "1") is libcuda.so.1.
std::string library_name(std::string_view stem, std::string_view version);

/// The folder of the library or program that holds this code.
std::filesystem::path own_folder();

/// Empty if it is not set.
std::string environment(const char* name);

/// The user's folder for caches. Empty if there is none.
std::filesystem::path user_cache_folder();

/// The machine's, or what a container or other control group allows if that is less. Tests give
/// another `root` of the file system.
std::size_t usable_memory(const std::filesystem::path& root = "/");

/// Aligned to 64 bytes or more, and on huge pages if it is large: transforms stride across pages.
/// Null if there is no room.
void* allocate(std::size_t bytes);
void release(void* address);

}  // namespace spindrift::fft::os
