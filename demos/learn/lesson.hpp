#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "demos/learn/slide/controls.hpp"
#include "spindrift/engine.hpp"

namespace spindrift::learn {

/// What a lesson may run on.
struct Machine {
  Engine engine;
  /// For pictures and values, which are small and must be there in the same frame.
  Device cpu;
  /// The engine's GPU, on a stream of its own.
  std::optional<Device> gpu;
};

struct Words {
  std::string heading;
  std::string sentences;
};

struct Verdict {
  bool right;
  std::string why;
};

class Lesson {
 public:
  virtual ~Lesson() = default;

  /// The number may change with the lesson's settings.
  [[nodiscard]] virtual int stages() const = 0;
  [[nodiscard]] int stage() const { return stage_; }
  void go_to(int stage) { stage_ = std::clamp(stage, 0, stages() - 1); }

  /// Of the stage.
  [[nodiscard]] virtual Words words() const = 0;
  /// Runs the controls, and fills `picture_area`.
  virtual void show(Slide& slide, Controls& controls) = 0;
  /// Called once a frame, outside the drawing.
  virtual void update(double /*seconds*/) {}

  [[nodiscard]] virtual std::string challenge() const = 0;
  /// Judges what was shown last.
  [[nodiscard]] virtual Verdict check() const = 0;

 private:
  int stage_ = 0;
};

struct LessonKind {
  const char* name;
  const char* title;
  std::unique_ptr<Lesson> (*make)(const Machine&);
};

/// In the order of the course.
std::span<const LessonKind> lessons();

std::unique_ptr<Lesson> make_waves_lesson(const Machine& machine);
std::unique_ptr<Lesson> make_phase_lesson(const Machine& machine);
std::unique_ptr<Lesson> make_filter_lesson(const Machine& machine);
std::unique_ptr<Lesson> make_stages_lesson(const Machine& machine);
std::unique_ptr<Lesson> make_threads_lesson(const Machine& machine);
std::unique_ptr<Lesson> make_banks_lesson(const Machine& machine);
std::unique_ptr<Lesson> make_coalescing_lesson(const Machine& machine);
std::unique_ptr<Lesson> make_budget_lesson(const Machine& machine);

}  // namespace spindrift::learn
