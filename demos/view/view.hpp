#pragma once

#include <glm/vec2.hpp>
#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "demos/view/input.hpp"
#include "spindrift/engine.hpp"
#include "spindrift/overlay/panels.hpp"

namespace spindrift::demo {

/// In screen units, from the top left corner.
struct Rect {
  glm::vec2 corner;
  glm::vec2 size;
};

/// A tab of the overlay.
struct Panel {
  std::string name;  ///< As --panel takes it.
  const char* help;
  std::function<void()> draw;  ///< Runs its Dear ImGui widgets.
};

/// A key or a gesture.
struct Key {
  const char* name;
  const char* does;
};

/// What one subcommand shows. run_view() gives it the window, the clock, the overlay and the files.
/// A member that throws leaves the view able to go on.
class View {
 public:
  virtual ~View() = default;

  /// It changes with the back end.
  [[nodiscard]] virtual const Engine& engine() const = 0;
  /// Its sharing is unset until there is something to show.
  [[nodiscard]] overlay::OutputStatus output() const {
    overlay::OutputStatus status = own_output();
    if (!fallback_reason_.empty() && engine().device().info().backend == Backend::cpu) {
      status.reason = fallback_reason_;
    }
    return status;
  }
  /// For a view that was made on the CPU because one on CUDA failed.
  void set_fallback_reason(std::string reason) { fallback_reason_ = std::move(reason); }
  /// Whether a worker thread is making something new to show.
  [[nodiscard]] virtual bool busy() const = 0;
  [[nodiscard]] virtual std::string title() const = 0;
  [[nodiscard]] virtual std::vector<Key> keys() const = 0;
  /// Adds the view's own state to the --stats file.
  virtual void add_stats(nlohmann::json& /*stats*/) const {}

  /// A view that the overlay must not cover keeps to `room`, and returns a place in it for the
  /// timings, whose width is 0 while they are hidden. It is called within Dear ImGui's frame.
  virtual std::optional<Rect> lay_out(const Rect& /*room*/, float /*timings_width*/) {
    return std::nullopt;
  }
  /// `step` is the length of the last frame in seconds, paused or not.
  virtual void handle(const Input& input, double step) = 0;
  /// Its own tabs, which come before those that all views have.
  virtual std::vector<Panel> panels() = 0;
  virtual void update(double seconds) = 0;
  /// Fills the framebuffer, which has depth.
  virtual void draw(unsigned framebuffer, glm::ivec2 size) = 0;

 protected:
  [[nodiscard]] virtual overlay::OutputStatus own_output() const = 0;

 private:
  std::string fallback_reason_;
};

}  // namespace spindrift::demo
