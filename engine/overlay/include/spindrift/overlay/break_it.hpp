#pragma once

#include <deque>
#include <future>
#include <map>
#include <optional>

#include "spindrift/pitfalls.hpp"

namespace spindrift::overlay {

/// The "Break it" panel: a button for each pitfall, and what came of the one that was chosen last.
/// They are provoked in turn on a worker thread, which the destructor waits for.
class BreakIt {
 public:
  explicit BreakIt(DeviceOptions options);

  /// As a click on its button.
  void start(Pitfall pitfall);
  /// Starts the one after that which is shown.
  void start_next();
  /// Takes a finished result and sets the next one going. Call it in every frame; it never waits.
  void update();
  /// Returns when all that were started are done.
  void finish();

  /// Into the current Dear ImGui window.
  void draw();

  [[nodiscard]] const std::map<Pitfall, Demonstration>& results() const { return results_; }

 private:
  [[nodiscard]] bool pending(Pitfall pitfall) const;

  DeviceOptions options_;
  std::deque<Pitfall> queue_;  // The first is the one that runs.
  std::future<Demonstration> running_;
  std::map<Pitfall, Demonstration> results_;
  std::optional<Pitfall> chosen_;
};

}  // namespace spindrift::overlay
