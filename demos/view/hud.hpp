#pragma once

#include <optional>
#include <string>

#include "demos/view/surface.hpp"
#include "demos/view/view.hpp"
#include "demos/view/view_options.hpp"
#include "spindrift/overlay/break_it.hpp"
#include "spindrift/overlay/panels.hpp"

namespace spindrift::demo {

/// Owns Dear ImGui, and lays the overlay's panels and a view's controls out in its windows.
class Hud {
 public:
  Hud(const Surface& surface, overlay::BreakIt& break_it, const ViewOptions& options);
  Hud(const Hud&) = delete;
  Hud& operator=(const Hud&) = delete;
  ~Hud();

  void toggle() { visible_ = !visible_; }
  /// Makes the overlay larger, or smaller, and no longer as the monitor asks.
  void enlarge(int steps);
  /// Opens the window of errors, if the user had closed it.
  void show_errors() { errors_open_ = true; }
  void unfold_break_it() { unfold_break_it_ = true; }

  /// Runs the widgets. A window takes its size from the call before.
  void lay_out(View& view, const overlay::FrameHistory& history, const overlay::ErrorLog& errors);
  /// Removes the input that the widgets have taken.
  static void filter(Input& input);
  /// Draws what was laid out last.
  void draw() const;

  void add_stats(nlohmann::json& stats) const;

 private:
  void follow_scale();
  void main_window(View& view, const overlay::FrameHistory& history);
  void tabs(View& view);
  void break_it_window();
  void error_window(const overlay::ErrorLog& errors);

  const Surface& surface_;
  overlay::BreakIt& break_it_;
  bool visible_;
  std::optional<double> forced_scale_;
  float scale_ = 0;
  float density_ = 0;
  std::string wanted_panel_;  // Empty once it shows.
  std::string panel_;
  bool scrolls_ = false;    // Whether the tab or the timings are higher than the display.
  float right_column_ = 0;  // The width that the timings take from the errors.
  bool unfold_break_it_ = false;
  bool break_it_folded_ = true;
  bool errors_open_ = false;
};

}  // namespace spindrift::demo
