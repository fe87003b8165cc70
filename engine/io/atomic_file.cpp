#include "spindrift/io/atomic_file.hpp"

#include <random>
#include <utility>

#include "engine/io/file_error.hpp"

namespace spindrift::io {
namespace {

namespace fs = std::filesystem;

constexpr fs::perms anyone_writes =
    fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;

Error cannot_create(const fs::path& path, const std::string& reason) {
  return file_error(path, "cannot be created: " + reason,
                    "Name a file in a folder that exists and that you may write to.");
}

Error cannot_write(const fs::path& path, const std::string& reason) {
  return file_error(path, "could not be written: " + reason,
                    "Make room on the disk, or write somewhere else.", ErrorKind::failed);
}

/// The file that `path` leads to, which need not exist yet.
fs::path behind_links(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path target = path;
  for (int links = 0; links <= most_links; ++links) {
    std::error_code error;
    target = fs::weakly_canonical(target, error);
    if (error) {
      throw cannot_create(path, error.message());
    }
    if (!fs::is_symlink(target, error)) {  // That call leaves a link to nothing as it is.
      return target;
    }
    target = target.parent_path() / fs::read_symlink(target);
  }
  throw cannot_create(path, "its links go round in a circle");
}

}  // namespace

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)), target_(path_), draft_(path_) {
  std::error_code ignored;
  const fs::file_status old = fs::status(path_, ignored);
  if (!is_other(old)) {  // Neither a device nor a pipe.
    target_ = behind_links(path_);
    if (!target_.has_filename() || is_directory(old)) {
      throw cannot_create(path_, "it is not the name of a file");
    }
    // A rename asks only the folder.
    if (exists(old) && (old.permissions() & anyone_writes) == fs::perms::none) {
      throw file_error(path_, "is read-only", "Give another name, or make it writable.");
    }
    // Random, since the jobs of a render farm share one folder.
    std::random_device random;
    draft_ = target_.parent_path() / fmt::format(".spindrift-{:08x}{:08x}", random(), random());
  }
  stream_.open(draft_, std::ios::binary);
  if (!stream_) {
    throw cannot_create(path_, system_reason());
  }
  if (is_regular_file(old)) {
    // A private file stays private. Some file systems have no permissions to set.
    fs::permissions(draft_, old.permissions() & fs::perms::all, ignored);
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
  if (std::error_code ignored; !fs::is_other(path, ignored)) {
    const AtomicFile trial(path);
  }
}

void write_text(const fs::path& path, std::string_view text) {
  AtomicFile file(path);
  file.write(std::as_bytes(std::span(text)));
  file.commit();
}

}  // namespace spindrift::io
