#pragma once

#include <cstdint>
#include <filesystem>

#include "demos/view/hud.hpp"
#include "demos/view/surface.hpp"
#include "demos/view/view.hpp"
#include "spindrift/io/picture.hpp"
#include "spindrift/overlay/break_it.hpp"
#include "spindrift/overlay/error_log.hpp"

namespace spindrift::demo {

/// What happened in a run of a view.
struct RunRecord {
  std::int64_t frames = 0;  ///< Those that had something to show.
  double time = 0;          ///< The view's clock at the last of them.
  glm::ivec2 size{0};
  overlay::FrameHistory history;
  overlay::ErrorLog errors;
};

/// The frame that is about to be presented.
io::Picture read_picture(const Surface& surface);
void write_stats(const std::filesystem::path& path, const View& view, const RunRecord& record,
                 const Hud& hud, const overlay::BreakIt& break_it);
/// To standard output.
void print_timings(const View& view, const RunRecord& record);

}  // namespace spindrift::demo
