#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "demos/cli/frame_flags.hpp"
#include "spindrift/scene.hpp"
#include "spindrift/sea.hpp"

namespace spindrift::demo {

/// What bake.json holds. The frame range is left out, so that every job of a split sequence has the
/// same summary.
nlohmann::json make_summary(const SeaScene& asked, const Sea& sea, const FrameRange& frames,
                            std::string_view format, Backend backend);

/// Each reason why frames of the two summaries do not make one sequence, such as "wind is 9 there
/// and 12 here". The back end, the preset's name and the names of files are none. `written` is when
/// `theirs` was saved.
std::vector<std::string> differences(const nlohmann::json& theirs,
                                     std::filesystem::file_time_type written,
                                     const nlohmann::json& ours);

}  // namespace spindrift::demo
