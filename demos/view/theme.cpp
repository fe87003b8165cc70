#include "demos/view/theme.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <array>
#include <cmath>
#include <string_view>

namespace spindrift::demo {

/// A TrueType file. Empty if the build found none.
std::string_view font_file();

namespace {

constexpr float font_height = 15;

ImGuiStyle plain_style() {
  ImGuiStyle style;
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.TabRounding = 3;
  style.GrabRounding = 2;
  style.WindowBorderSize = 0;
  style.FramePadding = {5, 3};
  style.ItemInnerSpacing = {5, 4};
  style.CellPadding = {4, 1};
  style.ScrollbarSize = 10;
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, const ImVec4& colour) {
    for (const ImGuiCol part : parts) {
      style.Colors[part] = colour;
    }
  };
  paint({ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed},
        {0.03F, 0.06F, 0.09F, 0.86F});
  paint({ImGuiCol_PopupBg}, {0.05F, 0.10F, 0.14F, 1});
  paint({ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_Button, ImGuiCol_Tab},
        {0.16F, 0.25F, 0.32F, 0.70F});
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, {0.20F, 0.33F, 0.42F, 0.85F});
  paint({ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered,
         ImGuiCol_HeaderActive, ImGuiCol_TabHovered, ImGuiCol_TabActive},
        {0.14F, 0.44F, 0.54F, 1});
  // Faint, so that a value can be read through it.
  paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, {0.22F, 0.62F, 0.74F, 0.60F});
  paint({ImGuiCol_PlotLines, ImGuiCol_CheckMark}, {0.55F, 0.90F, 0.95F, 1});
  paint({ImGuiCol_TextDisabled}, {0.64F, 0.73F, 0.79F, 1});
  return style;
}

void load_font(float scale) {
  // Latin, Greek and Cyrillic, for the names of files; dashes and quotes.
  static constexpr std::array<ImWchar, 7> glyphs{0x20, 0x17F, 0x391, 0x45F, 0x2013, 0x2026, 0};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFontConfig config;
  config.SizePixels = font_height * scale;
  if (font_file().empty()) {
    atlas.AddFontDefault(&config);
  } else {
    config.FontDataOwnedByAtlas = false;
    config.RasterizerMultiply = 1.2F;  // Unhinted strokes are thin on a dark ground.
    atlas.AddFontFromMemoryTTF(const_cast<char*>(font_file().data()),
                               static_cast<int>(font_file().size()), config.SizePixels, &config,
                               glyphs.data());
  }
  ImGui_ImplOpenGL3_DestroyDeviceObjects();  // The next frame makes them, with the new font.
}

}  // namespace

void apply_theme(float scale, float density) {
  load_font(scale);
  ImGui::GetIO().FontGlobalScale = 1 / density;
  ImGui::GetStyle() = plain_style();
  ImGui::GetStyle().ScaleAllSizes(scale / density);
}

float scaled(float length) { return std::round(length * ImGui::GetFontSize() / font_height); }

}  // namespace spindrift::demo
