#include "spindrift/overlay/panels.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <numeric>
#include <string>

#include "spindrift/overlay/text.hpp"

namespace spindrift::overlay {
namespace {

/// Right-aligned in the next cell, so that digits line up.
void cell(const char* text, ImGuiCol colour) {
  ImGui::TableNextColumn();
  const float slack = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(text).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(slack, 0.0F));
  ImGui::TextColored(ImGui::GetStyleColorVec4(colour), "%s", text);
}

void duration_cell(double microseconds) {
  cell(fmt::format("{:.{}f}", microseconds / 1000, microseconds < 1e5 ? 3 : 1).c_str(),
       ImGuiCol_Text);
}

double megabytes(std::size_t bytes) { return static_cast<double>(bytes) / 1e6; }

/// CUDA writes 13.0 as 13000.
std::string cuda_version(int number) {
  return std::to_string(number / 1000) + "." + std::to_string(number % 1000 / 10);
}

}  // namespace

void FrameHistory::add(double seconds) {
  std::ranges::rotate(milliseconds_, milliseconds_.begin() + 1);
  milliseconds_.back() = static_cast<float>(seconds * 1000);
  count_ = std::min(count_ + 1, milliseconds_.size());
}

OutputStatus status_of(const Ocean& ocean) {
  return {ocean.sharing(), ocean.reason(), ocean.gl_bytes()};
}

void frame_graph(const FrameHistory& history) {
  const std::span<const float> times = history.milliseconds();
  if (times.empty()) {
    ImGui::TextDisabled("No frames yet");
    return;
  }
  const auto recent = times.last(std::min<std::size_t>(times.size(), 30));
  const double mean =
      std::accumulate(recent.begin(), recent.end(), 0.0) / static_cast<double>(recent.size());
  ImGui::Text("%.2f ms a frame, %.*f a second", mean, mean > 100 ? 1 : 0, 1000 / mean);
  help("The mean of the last 30 frames, with any wait for the screen.");
  // A scale set by the mean keeps one slow frame from flattening the rest.
  ImGui::PlotLines("##frames", times.data(), static_cast<int>(times.size()), 0, nullptr, 0,
                   static_cast<float>(2.5 * mean),
                   ImVec2(ImGui::GetContentRegionAvail().x, ems(2.2F)));
}

void stage_table(std::span<const StageTiming> stages) {
  if (!ImGui::BeginTable("stages", 3, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchSame)) {
    return;
  }
  for (const float weight : {1.9F, 1.4F, 1.1F}) {
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, weight);
  }
  ImGui::TableNextColumn();
  ImGui::TextDisabled("Stage");
  cell("median ms", ImGuiCol_TextDisabled);
  cell("p99 ms", ImGuiCol_TextDisabled);
  for (const StageTiming& stage : stages) {
    ImGui::TableNextColumn();
    ImGui::TextUnformatted(stage.name.c_str());
    duration_cell(stage.median_us);
    duration_cell(stage.p99_us);
  }
  ImGui::EndTable();
  help("Each stage's median and 99th percentile over its latest runs.");
}

void path_panel(const Engine& engine, const OutputStatus& output) {
  fact("Back end",
       fmt::format("{}, {}", to_string(engine.device().info().backend),
                   output.sharing ? to_string(*output.sharing) : "no output yet"),
       "Where the work is done. Mapped results are stored straight into OpenGL's memory; copied "
       "ones go through the host's.");
  if (!output.reason.empty()) {
    wrapped(output.reason, warning_colour);
  }
}

void device_panel(const Engine& engine, const OutputStatus& output) {
  fact("Device", engine.device().info().name, "What computes.");
  fact("OpenGL", engine.gl_info().renderer, "What draws.");
  path_panel(engine, output);
  fact("Memory",
       fmt::format("{:.1f} MB + {:.1f} MB in GL", megabytes(engine.device().state().memory_in_use),
                   megabytes(output.gl_bytes)),
       "Held by the back end, and in the OpenGL objects that it fills.");
}

void context_panel(const Device& device) {
  const DeviceInfo& info = device.info();
  const DeviceState state = device.state();
  if (state.lost) {
    wrapped("Lost: CUDA is gone until the program starts again.", error_colour);
  }
  if (info.backend == Backend::cuda) {
    fact("Context",
         fmt::format("{}, id {}, API {}", to_string(info.context_kind), info.context_id,
                     info.context_version),
         "The CUDA context: its kind, the driver's number for it, and the API that made it.");
    fact("GPU",
         fmt::format("{}, sm_{}, {} KiB shared", info.ordinal, info.architecture,
                     info.shared_memory / 1024),
         "The card's number, its architecture, and the shared memory that a block may have.");
    fact("Driver",
         cuda_version(info.driver_version) + (info.nvrtc_version > 0
                                                  ? ", NVRTC " + cuda_version(info.nvrtc_version)
                                                  : ", shipped kernels"),
         "The CUDA versions of the driver and of the kernels' compiler.");
    fact("Pushes",
         fmt::format("{}, {} now; {} waits", state.pushes, state.pushed_now, state.host_waits),
         "How often the context was made current, and how often the host waited for the GPU.");
    fact("Maps", fmt::format("{}, {} unmaps", state.maps, state.unmaps),
         "How often OpenGL's objects were handed to CUDA, and back.");
  } else {
    fact("Context", "none on the CPU", "Only CUDA has one.");
  }
  fact("Made", fmt::format("{} blocks, {} kernels", state.allocations, state.compilations),
       "Allocations and compilations so far. A steady frame adds none.");
}

void error_panel(const ErrorLog& log) {
  const auto entries = log.entries();
  if (entries.empty()) {
    ImGui::TextDisabled("No errors");
  }
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
    if (entry != entries.rbegin()) {
      ImGui::Separator();
    }
    wrapped(entry->error.cause(), error_colour);
    wrapped(entry->error.fix());
    if (!entry->error.call().empty()) {
      ImGui::TextDisabled("%s gave %d", entry->error.call().c_str(), entry->error.code());
    }
    if (entry->count > 1) {
      ImGui::TextDisabled("%zu times", entry->count);
    }
  }
}

}  // namespace spindrift::overlay
