#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <span>
#include <string_view>

#include "spindrift/error.hpp"

namespace spindrift::io {

/// A file that appears whole or not at all. It is written under a hidden name beside its place,
/// and renamed by commit(); until then, a file that is already there stays as it was. The new one
/// gets its permissions.
/// A device or pipe, such as /dev/stdout, cannot be replaced and is written directly.
class AtomicFile {
 public:
  /// Throws an Error of kind invalid_input if no file can be made there, or a read-only one is
  /// there.
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  /// Removes what was not committed.
  ~AtomicFile();

  void write(std::span<const std::byte> bytes);
  /// For a library that opens the file by itself, in place of write().
  [[nodiscard]] const std::filesystem::path& draft_path() const { return draft_; }
  void commit();

 private:
  std::filesystem::path path_;    // As the caller named it.
  std::filesystem::path target_;  // With links followed, so that they stay links.
  std::filesystem::path draft_;
  std::ofstream stream_;
};

/// Throws now what AtomicFile would throw after a long computation.
void require_writable(const std::filesystem::path& path);

void write_text(const std::filesystem::path& path, std::string_view text);

}  // namespace spindrift::io
