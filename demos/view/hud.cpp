#include "demos/view/hud.hpp"

#include <glad/gl.h>

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <utility>

#include "demos/view/theme.hpp"
#include "demos/view/widgets.hpp"
#include "spindrift/error.hpp"

namespace spindrift::demo {
namespace {

constexpr ImGuiWindowFlags pinned = ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                                    ImGuiWindowFlags_NoFocusOnAppearing;

float margin() { return scaled(10); }
float panel_width() { return scaled(334); }
float timings_width() { return scaled(236); }

/// As wide as asked and as high as its contents, as far as the display allows.
void limit_next_window(float width, float height_taken = 0) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  width = std::min(width, display.x - (2 * margin()));
  ImGui::SetNextWindowSizeConstraints({width, 0},
                                      {width, display.y - (2 * margin()) - height_taken});
}

/// For a window that may lie over other text.
bool begin_opaque(const char* title, bool* open) {
  ImVec4 opaque = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  opaque.w = 1;
  for (const ImGuiCol part : {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}) {
    ImGui::PushStyleColor(part, opaque);
  }
  const bool unfolded = ImGui::Begin(title, open, pinned);
  ImGui::PopStyleColor(3);
  return unfolded;
}

/// Of the windows on the right.
float side_width() {
  return std::clamp(ImGui::GetIO().DisplaySize.x - panel_width() - (3 * margin()), scaled(200),
                    scaled(440));
}

/// What the main window leaves, if it is open, goes to the view.
std::optional<Rect> give_room(View& view, bool open, bool with_timings) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const glm::vec2 corner(open ? panel_width() + (2 * margin()) : margin(), margin());
  return view.lay_out({corner, glm::vec2(display.x, display.y) - margin() - corner},
                      with_timings ? timings_width() : 0);
}

void keys_panel(const View& view) {
  std::vector<Key> keys = view.keys();
  keys.insert(keys.end(), {{"Space", "pause"},
                           {"h", "hide the overlay"},
                           {"Ctrl  + -", "size of the overlay"},
                           {"Ctrl click", "type a slider's value"},
                           {"x", "break it"},
                           {"Esc", "quit"}});
  for (const Key& key : keys) {
    ImGui::TextUnformatted(key.name);
    ImGui::SameLine(scaled(104));
    overlay::note(key.does);
  }
}

void frame_panel(const View& view, const overlay::FrameHistory& history) {
  overlay::frame_graph(history);
  overlay::stage_table(view.engine().device().timings().summary());
  overlay::path_panel(view.engine(), view.output());
}

/// In the view's own place for it, or else in the bottom right corner. Returns whether it scrolls.
bool timings_window(const std::optional<Rect>& place, const View& view,
                    const overlay::FrameHistory& history) {
  ImGuiWindowFlags flags = pinned | ImGuiWindowFlags_NoBringToFrontOnFocus;
  if (place) {
    const ImVec2 size(place->size.x, place->size.y);
    ImGui::SetNextWindowPos({place->corner.x, place->corner.y});
    ImGui::SetNextWindowSizeConstraints(size, size);
    flags |= ImGuiWindowFlags_NoCollapse;
  } else {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x - margin(), display.y - margin()}, ImGuiCond_Always, {1, 1});
    limit_next_window(timings_width(), ImGui::GetFrameHeight() + margin());
  }
  if (ImGui::Begin("Timings", nullptr, flags)) {
    frame_panel(view, history);
  }
  const bool scrolls = ImGui::GetScrollMaxY() > 0;
  ImGui::End();
  return scrolls;
}

std::string capitalised(std::string text) {
  text.front() = static_cast<char>(std::toupper(text.front()));
  return text;
}

}  // namespace

Hud::Hud(const Surface& surface, overlay::BreakIt& break_it, const ViewOptions& options)
    : surface_(surface),
      break_it_(break_it),
      visible_(!options.no_overlay),
      forced_scale_(options.overlay_scale),
      wanted_panel_(options.panel) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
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

void Hud::enlarge(int steps) { forced_scale_ = forced_scale_.value_or(scale_) + (0.25 * steps); }

void Hud::follow_scale() {
  if (forced_scale_) {
    forced_scale_ = within(*forced_scale_, overlay_scales);
  }
  const auto scale =
      static_cast<float>(forced_scale_.value_or(within(surface_.content_scale(), overlay_scales)));
  if (scale != scale_ || surface_.density() != density_) {
    scale_ = scale;
    density_ = surface_.density();
    apply_theme(scale_, density_);
  }
}

void Hud::lay_out(View& view, const overlay::FrameHistory& history,
                  const overlay::ErrorLog& errors) {
  follow_scale();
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
    give_room(view, false, false);
  }
  ImGui::Render();
}

void Hud::main_window(View& view, const overlay::FrameHistory& history) {
  const float display_width = ImGui::GetIO().DisplaySize.x;
  ImGui::SetNextWindowPos({margin(), margin()});
  limit_next_window(panel_width());
  // Open, it would hide most of a small picture.
  ImGui::SetNextWindowCollapsed(display_width < scaled(580) && wanted_panel_.empty(),
                                ImGuiCond_Once);
  const bool open = ImGui::Begin("Spindrift", nullptr, pinned);
  const bool two_columns = open && display_width >= scaled(900);
  const std::optional<Rect> timings_place = give_room(view, open, two_columns);
  right_column_ = two_columns ? timings_width() + margin() : 0;
  scrolls_ = ImGui::GetScrollMaxY() > 0;
  if (open) {
    tabs(view);
    if (two_columns) {
      scrolls_ |= timings_window(timings_place, view, history);
    } else if (ImGui::CollapsingHeader("Timings", ImGuiTreeNodeFlags_DefaultOpen)) {
      frame_panel(view, history);
    }
  }
  ImGui::End();
}

void Hud::tabs(View& view) {
  std::vector<Panel> panels = view.panels();
  panels.push_back({"device", "The device, its memory and its CUDA context.", [&] {
                      overlay::device_panel(view.engine(), view.output());
                      overlay::context_panel(view.engine().device());
                    }});
  panels.push_back({"keys", "What the keys and the mouse do.", [&] { keys_panel(view); }});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, {scaled(2), scaled(4)});
  // The tabs give up the width of a scroll bar, or their names would be cut.
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(scrolls_ ? 3 : 4), scaled(3)});
  const bool bar = ImGui::BeginTabBar("panels");
  for (const Panel& panel : panels) {
    const ImGuiTabItemFlags flags = panel.name == wanted_panel_ ? ImGuiTabItemFlags_SetSelected : 0;
    const bool chosen = bar && ImGui::BeginTabItem(capitalised(panel.name).c_str(), nullptr, flags);
    overlay::help(panel.help);
    if (chosen) {
      panel_ = panel.name;
      ImGui::EndTabItem();
    }
  }
  if (bar) {
    ImGui::EndTabBar();
  }
  ImGui::PopStyleVar(2);

  // The bar takes a frame to follow, which a run of one frame does not have.
  if (!wanted_panel_.empty() && std::exchange(panel_, wanted_panel_) == wanted_panel_) {
    wanted_panel_.clear();
  }
  ImGui::PushItemWidth(-scaled(78));
  for (const Panel& panel : panels) {
    if (panel.name == panel_) {
      panel.draw();
    }
  }
  ImGui::PopItemWidth();
}

void Hud::break_it_window() {
  const float display_width = ImGui::GetIO().DisplaySize.x;
  const bool unfold = std::exchange(unfold_break_it_, false);
  ImGui::SetNextWindowCollapsed(!unfold, unfold ? ImGuiCond_Always : ImGuiCond_Once);
  // Folded, it is only as wide as its title.
  const float width = break_it_folded_ && !unfold ? scaled(88) : side_width();
  ImGui::SetNextWindowPos({display_width - margin(), margin()}, ImGuiCond_Always, {1, 0});
  limit_next_window(width);
  break_it_folded_ = !begin_opaque("Break it", nullptr);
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
  ImGui::SetNextWindowPos({display.x - margin() - right_column_, display.y - margin()},
                          ImGuiCond_Always, {1, 1});
  limit_next_window(side_width());
  if (begin_opaque("Errors", &errors_open_)) {
    overlay::error_panel(errors);
  }
  ImGui::End();
}

void Hud::filter(Input& input) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse) {
    input.left_drag = input.middle_drag = input.right_drag = glm::dvec2(0);
    input.scroll = 0;
    input.cursor.reset();
    input.click.reset();
    std::erase_if(input.left_button,
                  [](const PointerEvent& event) { return event.kind == PointerEvent::press; });
  }
  if (io.WantTextInput) {
    input.typed.clear();
    input.move = glm::dvec3(0);
    input.steer = 0;
  }
}

void Hud::draw() const {
  glBindFramebuffer(GL_FRAMEBUFFER, surface_.framebuffer());
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Hud::add_stats(nlohmann::json& stats) const {
  stats["overlay"] = {
      {"visible", visible_}, {"scale", scale_}, {"panel", panel_}, {"scrolls", scrolls_}};
}

}  // namespace spindrift::demo
