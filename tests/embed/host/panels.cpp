#include <imgui.h>

#include <spindrift/io/scene_file.hpp>
#include <spindrift/overlay/panels.hpp>
#include <spindrift/overlay/spectrum_panel.hpp>

int main() {
  using namespace spindrift;
  io::save_scene("storm.toml", preset_scene("storm"));

  ImGui::CreateContext();
  ImGuiIO& imgui = ImGui::GetIO();
  imgui.IniFilename = nullptr;
  imgui.DisplaySize = {800, 2000};
  unsigned char* font = nullptr;
  imgui.Fonts->GetTexDataAsAlpha8(&font, nullptr, nullptr);
  overlay::SpectrumPanel spectrum;
  overlay::FrameHistory history;
  const Device device;
  // A new window is measured in its first frame, and drawn in the second.
  for (int frame = 0; frame < 2; ++frame) {
    history.add(0.016);
    ImGui::NewFrame();
    ImGui::SetNextWindowSize({400, 1900});
    ImGui::Begin("Host");
    overlay::frame_graph(history);
    overlay::stage_table(std::array{StageTiming{"rows", 10, 20, 5}});
    overlay::context_panel(device);
    spectrum.draw(preset("storm"), {});
    ImGui::End();
    ImGui::Render();
  }
  const int vertices = ImGui::GetDrawData()->TotalVtxCount;
  ImGui::DestroyContext();
  return vertices > 2000 && std::filesystem::file_size("storm.toml") > 0 ? 0 : 1;
}
