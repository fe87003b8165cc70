#include "demos/bake/bake_folder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <fstream>
#include <set>
#include <span>

#include "demos/bake/frame_files.hpp"
#include "demos/bake/summary.hpp"
#include "demos/cli/console.hpp"
#include "demos/cli/json_file.hpp"

namespace spindrift::demo {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using Span = BakeFolder::Span;

fs::path made(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("--out \"{}\" cannot be made: {}.", folder.string(), error.message()),
                "Name a folder that you may write to.");
  }
  return folder;
}

bool is_span(const json& span) {
  return span.is_array() && span.size() == 2 && span[0].is_number_unsigned() &&
         span[1].is_number_unsigned() && span[0] <= span[1] && span[1] < INT_MAX;
}

/// Unset if the file is missing or damaged, or no bake wrote it.
std::optional<json> read_summary(const fs::path& file) {
  if (!is_regular_file(file)) {
    return std::nullopt;
  }
  json summary = json::parse(std::ifstream(file), nullptr, false);
  if (!summary.contains("channels")) {
    return std::nullopt;
  }
  const json spans = summary.value("frames", json::array());
  if (!spans.is_array() || !std::ranges::all_of(spans, is_span)) {
    return std::nullopt;
  }
  return summary;
}

/// In order, with those that touch joined.
std::vector<Span> merged(std::vector<Span> spans) {
  std::ranges::sort(spans);
  std::vector<Span> result;
  for (const auto& [first, last] : spans) {
    if (!result.empty() && first <= result.back().second + 1) {
      result.back().second = std::max(result.back().second, last);
    } else {
      result.emplace_back(first, last);
    }
  }
  return result;
}

std::string describe(const std::vector<Span>& spans) {
  constexpr std::size_t most = 8;
  std::vector<std::string> texts;
  for (const auto& [first, last] : std::span(spans).first(std::min(spans.size(), most))) {
    texts.push_back(fmt::format("{}:{}", first, last));
  }
  return fmt::format("{}{}", fmt::join(texts, ", "), spans.size() > most ? " and more" : "");
}

}  // namespace

BakeFolder::BakeFolder(const fs::path& folder, json summary, const FrameRange& frames, bool replace)
    : folder_(folder),
      summary_(std::move(summary)),
      span_(frames.first, frames.last),
      lock_(made(folder)) {
  io::require_writable(finished_file_);
  if (!lock_.works()) {
    report("The folder's file system has no locks, so jobs that run at once are not kept apart.");
  }
  if (const std::optional<std::string> held = obstacle()) {
    if (!replace || lock_.others_run()) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("--out \"{}\" holds {}.", folder_.string(), *held),
                  lock_.others_run()
                      ? "A job is still writing there: wait for it, or name another folder."
                      : "Name another folder, or give --replace to remove that bake's files.");
    }
    remove_bake();
  } else if (!lock_.others_run() && list_frame_files(folder_).empty()) {
    fs::remove(unfinished_file_);
  }
  json unfinished = summary_;
  unfinished["frames"] = begun_spans();
  write_json(unfinished_file_, unfinished);
  fs::remove(finished_file_);
  lock_.end_turn();
}

std::optional<std::string> BakeFolder::obstacle() const {
  const std::vector<FrameFile> frames = list_frame_files(folder_);
  const fs::path& file = exists(unfinished_file_) ? unfinished_file_ : finished_file_;
  if (!exists(file)) {
    if (frames.empty()) {
      return lock_.others_run() ? std::optional("the lock of another job") : std::nullopt;
    }
    return fmt::format("frames of an unknown sea, such as {}, with no bake.json",
                       frames.front().path.filename().string());
  }
  const std::optional<json> theirs = read_summary(file);
  if (!theirs) {
    return fmt::format("a file {} that is damaged, or that no bake wrote",
                       file.filename().string());
  }
  if (frames.empty() && !exists(finished_file_) && !lock_.others_run()) {
    return std::nullopt;  // A job that stopped before its first frame.
  }
  const std::vector<std::string> found = differences(*theirs, last_write_time(file), summary_);
  if (found.empty()) {
    return std::nullopt;
  }
  return fmt::format("another bake: {}", fmt::join(found, "; "));
}

void BakeFolder::remove_bake() const {
  // The summaries go first, so that a job that is killed here leaves frames that no bake will join.
  fs::remove(finished_file_);
  fs::remove(unfinished_file_);
  for (const FrameFile& file : list_frame_files(folder_)) {
    fs::remove(file.path);
  }
}

std::vector<Span> BakeFolder::begun_spans() const {
  std::vector<Span> spans;
  if (const std::optional<json> unfinished = read_summary(unfinished_file_)) {
    spans = unfinished->value("frames", spans);
  }
  spans.push_back(span_);
  return merged(std::move(spans));
}

std::vector<Span> BakeFolder::missing_spans() const {
  const std::set<int> whole =
      whole_frames(folder_, summary_.at("format").get<std::string>(), summary_.at("tiles").size());
  std::vector<Span> missing;
  for (auto [next, last] : begun_spans()) {
    for (auto frame = whole.lower_bound(next); frame != whole.upper_bound(last); ++frame) {
      if (*frame > next) {
        missing.emplace_back(next, *frame - 1);
      }
      next = *frame + 1;
    }
    if (next <= last) {
      missing.emplace_back(next, last);
    }
  }
  return missing;
}

void BakeFolder::require_same_folder() const {
  if (lock_.works() && !lock_.is_still_linked()) {
    throw Error(
        ErrorKind::failed,
        fmt::format("--out \"{}\" or its lock file was removed during the bake.", folder_.string()),
        "Bake again.");
  }
}

void BakeFolder::finish(bool forget_missing) {
  lock_.take_turn();
  require_same_folder();
  const std::vector<Span> missing = missing_spans();
  if (missing.empty() || (forget_missing && !lock_.others_run())) {
    write_json(finished_file_, summary_);
    fs::remove(unfinished_file_);
  } else if (!lock_.others_run()) {
    report(fmt::format(
        "Frames {} of a job that stopped are missing, so there is no bake.json yet. Bake them, or "
        "give --forget-missing.",
        describe(missing)));
  }
  // The turn lasts until this job has left, or the next to finish could count on it.
}

}  // namespace spindrift::demo
