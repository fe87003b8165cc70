#pragma once

#include <filesystem>

namespace spindrift::demo {

/// Lets the jobs in one folder take turns, and see whether others are running. It is a lock file,
/// since that works across machines, and the system frees its locks when a job is killed. The last
/// job to leave removes it.
class FolderLock {
 public:
  /// Joins the running jobs, and returns with the turn.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  void take_turn();
  void end_turn();
  /// During a turn.
  [[nodiscard]] bool others_run() const;
  /// False on a file system that has no locks, where no job waits for another or sees it.
  [[nodiscard]] bool works() const { return works_; }
  /// False once someone has removed the lock file, as with the whole folder.
  [[nodiscard]] bool is_still_linked() const;

 private:
  std::filesystem::path file_;
  int descriptor_ = -1;
  bool works_ = true;
};

}  // namespace spindrift::demo
