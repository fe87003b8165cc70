#include "spindrift/overlay/panels.hpp"

#include <imgui.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <string_view>

#include "text.hpp"

namespace spindrift::overlay {
namespace {

/// Starts a line of a list of facts, and leaves the cursor where its value goes.
void label(const char* name) {
  const float value_column = ImGui::GetCursorPosX() + ImGui::CalcTextSize("Back end  ").x;
  ImGui::TextDisabled("%s", name);
  ImGui::SameLine(value_column);
}

void fact(const char* name, std::string_view value) {
  label(name);
  wrapped(value);
}

/// Right-aligned in the next cell, so that digits line up.
void cell(const char* text, ImGuiCol colour) {
  ImGui::TableNextColumn();
  const float slack = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(text).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(slack, 0.0F));
  ImGui::TextColored(ImGui::GetStyleColorVec4(colour), "%s", text);
}

void duration_cell(double microseconds) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.3f", microseconds / 1000);
  cell(text.data(), ImGuiCol_Text);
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
  ImGui::Text("%.2f ms a frame, %.0f a second", mean, 1000 / mean);
  // A scale set by the mean keeps one slow frame from flattening the rest.
  ImGui::PlotLines("##frames", times.data(), static_cast<int>(times.size()), 0, nullptr, 0,
                   static_cast<float>(2.5 * mean),
                   ImVec2(ImGui::GetContentRegionAvail().x, 3 * ImGui::GetFontSize()));
}

void stage_table(std::span<const StageTiming> stages) {
  if (!ImGui::BeginTable("stages", 3, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchSame)) {
    return;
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
}

void device_panel(const Engine& engine, const OutputStatus& output) {
  const DeviceInfo& info = engine.device().info();
  fact("Device", info.name);
  fact("OpenGL", engine.gl_info().renderer);
  fact("Back end", std::string(to_string(info.backend)) + ", " +
                       std::string(output.sharing ? to_string(*output.sharing) : "no output yet"));
  if (!output.reason.empty()) {
    wrapped(output.reason, warning_colour);
  }
  label("Memory");
  ImGui::TextWrapped("%.1f MB + %.1f MB in GL", megabytes(engine.device().state().memory_in_use),
                     megabytes(output.gl_bytes));
}

void context_panel(const Device& device) {
  using std::to_string;
  const DeviceInfo& info = device.info();
  const DeviceState state = device.state();
  if (state.lost) {
    wrapped("Lost: CUDA is gone until the program starts again.", error_colour);
  }
  if (info.backend == Backend::cuda) {
    fact("Context", std::string(to_string(info.context_kind)) + ", id " +
                        to_string(info.context_id) + ", API " + to_string(info.context_version));
    fact("GPU", to_string(info.ordinal) + ", sm_" + to_string(info.architecture) + ", " +
                    to_string(info.shared_memory / 1024) + " KiB shared");
    fact("Driver",
         cuda_version(info.driver_version) + ", NVRTC " + cuda_version(info.nvrtc_version));
    fact("Pushes", to_string(state.pushes) + ", " + to_string(state.pushed_now) + " now; " +
                       to_string(state.host_waits) + " waits");
    fact("Maps", to_string(state.maps) + ", " + to_string(state.unmaps) + " unmaps");
  } else {
    fact("Context", "none on the CPU");
  }
  fact("Made",
       to_string(state.allocations) + " blocks, " + to_string(state.compilations) + " kernels");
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
