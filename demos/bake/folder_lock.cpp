#include "demos/bake/folder_lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "spindrift/error.hpp"

namespace spindrift::demo {
namespace {

// The bytes of the file that are locked: by one job at a time, and by all that run.
constexpr off_t turn_byte = 0;
constexpr off_t running_byte = 1;

using ByteLock = struct flock;

ByteLock lock_of(short type, off_t byte) {
  ByteLock lock{};
  lock.l_type = type;
  lock.l_start = byte;
  lock.l_len = 1;
  return lock;
}

bool set_lock(int descriptor, short type, off_t byte) {
  ByteLock lock = lock_of(type, byte);
  return TEMP_FAILURE_RETRY(fcntl(descriptor, F_OFD_SETLKW, &lock)) == 0;
}

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder) : file_(folder / ".bake.lock") {
  while (true) {
    descriptor_ = open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("\"{}\" cannot be opened: {}.", file_.string(),
                              std::generic_category().message(errno)),
                  "Name a folder that you may write to.");
    }
    take_turn();
    if (!works_ || is_still_linked()) {
      break;
    }
    close(descriptor_);  // The job before was the last, and removed this file as it left.
  }
  set_lock(descriptor_, F_RDLCK, running_byte);
}

FolderLock::~FolderLock() {
  take_turn();
  if (!others_run() && is_still_linked()) {
    unlink(file_.c_str());
  }
  close(descriptor_);
}

void FolderLock::take_turn() { works_ = set_lock(descriptor_, F_WRLCK, turn_byte) && works_; }

void FolderLock::end_turn() { works_ = set_lock(descriptor_, F_UNLCK, turn_byte) && works_; }

bool FolderLock::others_run() const {
  ByteLock lock = lock_of(F_WRLCK, running_byte);
  return fcntl(descriptor_, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

bool FolderLock::is_still_linked() const {
  struct stat opened{};
  struct stat named{};
  return fstat(descriptor_, &opened) == 0 && stat(file_.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace spindrift::demo
