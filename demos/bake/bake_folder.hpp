#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "demos/bake/folder_lock.hpp"
#include "demos/cli/frame_flags.hpp"

namespace spindrift::demo {

/// One job's use of a folder that other jobs may share. The folder holds the frames of one summary.
/// That is in unfinished-bake.json, with the ranges that jobs have begun, until all their frames
/// are there, and only then in bake.json.
class BakeFolder {
 public:
  /// The first and the last frame.
  using Span = std::pair<int, int>;

  /// Throws an Error of kind invalid_input if the folder holds another bake, unless `replace` is
  /// set and no job of that bake is running. Then its files are removed.
  BakeFolder(const std::filesystem::path& folder, nlohmann::json summary, const FrameRange& frames,
             bool replace);

  /// Throws if the folder was removed meanwhile, since a new one of its name may hold another bake.
  void require_same_folder() const;
  /// After this job's last frame. Writes bake.json, unless frames of other jobs are missing.
  /// `forget_missing` gives up those of jobs that have stopped.
  void finish(bool forget_missing);

 private:
  /// What continues "The folder holds", if this job's frames do not belong there.
  [[nodiscard]] std::optional<std::string> obstacle() const;
  void remove_bake() const;
  [[nodiscard]] std::vector<Span> begun_spans() const;
  [[nodiscard]] std::vector<Span> missing_spans() const;

  std::filesystem::path folder_;
  std::filesystem::path finished_file_ = folder_ / "bake.json";
  std::filesystem::path unfinished_file_ = folder_ / "unfinished-bake.json";
  nlohmann::json summary_;
  Span span_;
  FolderLock lock_;
};

}  // namespace spindrift::demo
