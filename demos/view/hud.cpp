#include "demos/view/hud.hpp"

#include <glad/gl.h>

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <utility>

#include "spindrift/error.hpp"

namespace spindrift::demo {
namespace {

constexpr float margin = 10;
constexpr float panel_width = 290;
constexpr ImGuiWindowFlags pinned = ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                                    ImGuiWindowFlags_NoFocusOnAppearing;

void set_style() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = 6;
  style.FrameRounding = 3;
  style.GrabRounding = 2;
  style.WindowBorderSize = 0;
  const ImVec4 night(0.03F, 0.06F, 0.09F, 0.86F);
  const ImVec4 slate(0.16F, 0.25F, 0.32F, 0.70F);
  const ImVec4 lagoon(0.22F, 0.58F, 0.68F, 1.0F);
  for (const ImGuiCol part :
       {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed}) {
    style.Colors[part] = night;
  }
  for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_Button}) {
    style.Colors[part] = slate;
  }
  style.Colors[ImGuiCol_ButtonHovered] = style.Colors[ImGuiCol_ButtonActive] =
      ImVec4(0.14F, 0.44F, 0.54F, 1.0F);
  style.Colors[ImGuiCol_SliderGrab] = lagoon;
  style.Colors[ImGuiCol_PlotLines] = ImVec4(0.55F, 0.90F, 0.95F, 1.0F);
  style.Colors[ImGuiCol_TextDisabled] = ImVec4(0.60F, 0.69F, 0.75F, 1.0F);
}

/// As wide as asked and as high as its contents, as far as the display allows.
void limit_next_window(float width) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  width = std::min(width, display.x - (2 * margin));
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, display.y - (2 * margin)});
}

/// Of the windows on the right.
float side_width() {
  return std::clamp(ImGui::GetIO().DisplaySize.x - panel_width - (3 * margin), 200.0F, 440.0F);
}

/// What the main window leaves, if it is open, goes to the view.
std::optional<Rect> give_room(View& view, bool open) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const glm::vec2 corner(open ? panel_width + (2 * margin) : margin, margin);
  return view.lay_out({corner, glm::vec2(display.x, display.y) - margin - corner},
                      open ? panel_width : 0);
}

void keys_panel(const View& view, ImGuiTreeNodeFlags flags) {
  if (ImGui::CollapsingHeader("Keys", flags)) {
    ImGui::Text("%sSpace     pause\nh         hide the overlay\nx         break it\nEsc       quit",
                view.keys().c_str());
  }
}

void frame_panel(const View& view, const overlay::FrameHistory& history) {
  if (ImGui::CollapsingHeader("Frame", ImGuiTreeNodeFlags_DefaultOpen)) {
    overlay::frame_graph(history);
    overlay::stage_table(view.engine().device().timings().summary());
  }
}

void timings_window(const Rect& place, const View& view, const overlay::FrameHistory& history) {
  ImGui::SetNextWindowPos({place.corner.x, place.corner.y});
  ImGui::SetNextWindowSize({place.size.x, place.size.y});
  if (ImGui::Begin("Timings", nullptr,
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize |
                       ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoFocusOnAppearing |
                       ImGuiWindowFlags_NoBringToFrontOnFocus)) {
    frame_panel(view, history);
    keys_panel(view, ImGuiTreeNodeFlags_DefaultOpen);
  }
  ImGui::End();
}

void main_window(View& view, const overlay::FrameHistory& history) {
  ImGui::SetNextWindowPos({margin, margin});
  limit_next_window(panel_width);
  // Open, it would hide most of a small picture.
  ImGui::SetNextWindowCollapsed(ImGui::GetIO().DisplaySize.x < 2 * panel_width, ImGuiCond_Once);
  const bool open = ImGui::Begin("Spindrift", nullptr, pinned);
  const std::optional<Rect> timings_place = give_room(view, open);
  if (open) {
    view.controls();
    if (timings_place) {
      timings_window(*timings_place, view, history);
    } else {
      keys_panel(view, 0);
      frame_panel(view, history);
    }
    if (ImGui::CollapsingHeader("Device", ImGuiTreeNodeFlags_DefaultOpen)) {
      overlay::device_panel(view.engine(), view.output());
      overlay::context_panel(view.engine().device());
    }
  }
  ImGui::End();
}

}  // namespace

Hud::Hud(const Surface& surface, overlay::BreakIt& break_it, bool visible)
    : surface_(surface), break_it_(break_it), visible_(visible) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  set_style();
  if (!ImGui_ImplOpenGL3_Init()) {
    ImGui::DestroyContext();
    throw Error(ErrorKind::unavailable, "Dear ImGui cannot load OpenGL's functions.",
                "Install libGL.so.1 (the package libgl1).");
  }
  if (surface_.window() != nullptr) {
    ImGui_ImplGlfw_InitForOpenGL(surface_.window(), true);
  }
}

Hud::~Hud() {
  if (surface_.window() != nullptr) {
    ImGui_ImplGlfw_Shutdown();
  }
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Hud::lay_out(View& view, const overlay::FrameHistory& history,
                  const overlay::ErrorLog& errors) {
  ImGui_ImplOpenGL3_NewFrame();
  if (surface_.window() != nullptr) {
    ImGui_ImplGlfw_NewFrame();
  } else {
    const glm::vec2 size(surface_.size());
    ImGui::GetIO().DisplaySize = {size.x, size.y};
  }
  ImGui::NewFrame();
  if (visible_) {
    main_window(view, history);
    break_it_window();
    error_window(errors);
  } else {
    give_room(view, false);
  }
  ImGui::Render();
}

void Hud::break_it_window() {
  const float display_width = ImGui::GetIO().DisplaySize.x;
  const bool unfold = std::exchange(unfold_break_it_, false);
  ImGui::SetNextWindowCollapsed(!unfold, unfold ? ImGuiCond_Always : ImGuiCond_Once);
  // Folded, it is only as wide as its title.
  const float width = break_it_folded_ && !unfold ? 110 : side_width();
  ImGui::SetNextWindowPos({display_width - margin, margin}, ImGuiCond_Always, {1, 0});
  limit_next_window(width);
  break_it_folded_ = !ImGui::Begin("Break it", nullptr, pinned);
  if (!break_it_folded_) {
    break_it_.draw();
  }
  ImGui::End();
}

void Hud::error_window(const overlay::ErrorLog& errors) {
  if (!errors_open_) {
    return;
  }
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({display.x - margin, display.y - margin}, ImGuiCond_Always, {1, 1});
  limit_next_window(side_width());
  // Opaque, since it may lie over other text.
  ImVec4 opaque = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  opaque.w = 1;
  for (const ImGuiCol part : {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}) {
    ImGui::PushStyleColor(part, opaque);
  }
  if (ImGui::Begin("Errors", &errors_open_, pinned)) {
    overlay::error_panel(errors);
  }
  ImGui::End();
  ImGui::PopStyleColor(3);
}

void Hud::filter(Input& input) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse) {
    input.left_drag = input.middle_drag = input.right_drag = glm::dvec2(0);
    input.scroll = 0;
    input.cursor.reset();
    std::erase_if(input.left_button,
                  [](const PointerEvent& event) { return event.kind == PointerEvent::press; });
  }
  if (io.WantTextInput) {
    input.typed.clear();
    input.move = glm::dvec3(0);
  }
}

void Hud::draw() const {
  glBindFramebuffer(GL_FRAMEBUFFER, surface_.framebuffer());
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace spindrift::demo
