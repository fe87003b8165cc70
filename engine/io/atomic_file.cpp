#include "spindrift/io/atomic_file.hpp"

#include <random>
#include <utility>

#include "engine/io/file_error.hpp"

namespace spindrift::io {
namespace {

namespace fs = std::filesystem;

bool is_device_or_pipe(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

Error cannot_create(const fs::path& path, const std::string& reason) {
  return file_error(path, "cannot be created: " + reason,
                    "Name a file in a folder that exists and that you may write to.");
}

Error cannot_write(const fs::path& path, const std::string& reason) {
  return file_error(path, "could not be written: " + reason,
                    "Make room on the disk, or write somewhere else.", ErrorKind::failed);
}

}  // namespace

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)), target_(path_), draft_(path_) {
  if (!is_device_or_pipe(path_)) {
    std::error_code error;
    target_ = fs::weakly_canonical(path_, error);
    if (error) {
      throw cannot_create(path_, error.message());
    }
    if (!target_.has_filename() || fs::is_directory(target_, error)) {
      throw cannot_create(path_, "it is not the name of a file");
    }
    // Random, since the jobs of a render farm share one folder.
    std::random_device random;
    draft_ = target_.parent_path() / fmt::format(".spindrift-{:08x}{:08x}", random(), random());
  }
  stream_.open(draft_, std::ios::binary);
  if (!stream_) {
    throw cannot_create(path_, system_reason());
  }
}

AtomicFile::~AtomicFile() {
  if (draft_ != target_) {
    stream_.close();
    std::error_code ignored;
    fs::remove(draft_, ignored);
  }
}

void AtomicFile::write(std::span<const std::byte> bytes) {
  if (!stream_.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes))) {
    throw cannot_write(path_, system_reason());
  }
}

void AtomicFile::commit() {
  stream_.close();
  if (!stream_) {
    throw cannot_write(path_, system_reason());
  }
  if (draft_ != target_) {
    std::error_code error;
    fs::rename(draft_, target_, error);
    if (error) {
      throw cannot_write(path_, error.message());
    }
  }
}

void require_writable(const fs::path& path) {
  // Opening and closing a pipe would tell its reader that the data has ended.
  if (!is_device_or_pipe(path)) {
    const AtomicFile trial(path);
  }
}

void write_text(const fs::path& path, std::string_view text) {
  AtomicFile file(path);
  file.write(std::as_bytes(std::span(text)));
  file.commit();
}

}  // namespace spindrift::io
