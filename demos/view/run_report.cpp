#include "demos/view/run_report.hpp"

#include <glad/gl.h>

#include <fmt/core.h>

#include <algorithm>

#include "demos/cli/demonstration_json.hpp"
#include "demos/cli/json_file.hpp"

namespace spindrift::demo {
namespace {

std::string_view sharing_name(const View& view) {
  return to_string(view.output().sharing.value_or(Sharing::copied));
}

}  // namespace

io::Picture read_picture(const Surface& surface) {
  const glm::ivec2 size = surface.size();
  io::Picture picture{static_cast<std::size_t>(size.x), static_cast<std::size_t>(size.y), {}};
  const std::size_t row_bytes = 4 * picture.width;
  picture.rgba.resize(row_bytes * picture.height);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, surface.framebuffer());
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
  // OpenGL gives the bottom row first.
  const auto row = [&](std::size_t y) { return picture.rgba.data() + (y * row_bytes); };
  for (std::size_t y = 0; y < picture.height / 2; ++y) {
    std::swap_ranges(row(y), row(y + 1), row(picture.height - 1 - y));
  }
  return picture;
}

void write_stats(const std::filesystem::path& path, const View& view, const RunRecord& record,
                 const Hud& hud, const overlay::BreakIt& break_it) {
  const Device& device = view.engine().device();
  nlohmann::json stats{{"backend", to_string(device.info().backend)},
                       {"sharing", sharing_name(view)},
                       {"reason", view.output().reason},
                       {"device", device.info().name},
                       {"renderer", view.engine().gl_info().renderer},
                       {"host_waits", device.state().host_waits},
                       {"frames", record.frames},
                       {"time", record.time},
                       {"size", {record.size.x, record.size.y}},
                       {"stages", nlohmann::json::object()},
                       {"errors", nlohmann::json::array()}};
  for (const StageTiming& stage : device.timings().summary()) {
    stats["stages"][stage.name] = {{"median_us", stage.median_us}, {"p99_us", stage.p99_us}};
  }
  for (const auto& [error, count] : record.errors.entries()) {
    stats["errors"].push_back({{"cause", error.cause()}, {"fix", error.fix()}, {"count", count}});
  }
  for (const auto& [pitfall, shown] : break_it.results()) {
    stats["failures"].push_back(demonstration_json(shown));
  }
  hud.add_stats(stats);
  view.add_stats(stats);
  write_json(path, stats);
}

void print_timings(const View& view, const RunRecord& record) {
  const Device& device = view.engine().device();
  fmt::print("{}\n{}; OpenGL on {}; sharing: {}\nFrames: {} of {} x {} pixels\n\n", view.title(),
             device.info().name, view.engine().gl_info().renderer, sharing_name(view),
             record.frames, record.size.x, record.size.y);
  fmt::print("{:<14}{:>12}{:>12}\n", "stage", "median ms", "p99 ms");
  for (const StageTiming& stage : device.timings().summary()) {
    fmt::print("{:<14}{:>12.3f}{:>12.3f}\n", stage.name, stage.median_us / 1000,
               stage.p99_us / 1000);
  }
}

}  // namespace spindrift::demo
