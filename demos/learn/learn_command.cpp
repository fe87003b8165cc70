#include "demos/learn/learn_command.hpp"

#include <fmt/core.h>

#include "demos/learn/learn_view.hpp"
#include "demos/learn/lesson.hpp"
#include "demos/view/view_loop.hpp"

namespace spindrift::learn {

std::span<const LessonKind> lessons() {
  static constexpr LessonKind all[] = {
      {"waves", "One bin, one wave", make_waves_lesson},
      {"phase", "Magnitude, phase, leakage", make_phase_lesson},
      {"filtering", "Filtering is multiplying", make_filter_lesson},
      {"stages", "From N² to N log N", make_stages_lesson},
      {"threads", "Who computes this butterfly", make_threads_lesson},
      {"banks", "Bank conflicts", make_banks_lesson},
      {"coalescing", "Rows, columns and coalescing", make_coalescing_lesson},
      {"budget", "A frame's budget", make_budget_lesson}};
  return all;
}

}  // namespace spindrift::learn

namespace spindrift::demo {
namespace {

struct LearnOptions {
  ViewOptions view;
  learn::Start start;
  bool list = false;
};

/// By its name or its number.
int lesson_index(const FlagValue& value) {
  std::vector<std::string_view> names;
  for (const learn::LessonKind& kind : learn::lessons()) {
    names.emplace_back(kind.name);
    if (value.text() == std::to_string(names.size())) {
      return static_cast<int>(names.size()) - 1;
    }
  }
  return static_cast<int>(value.index_in(names));
}

void run(LearnOptions options) {
  if (options.list) {
    for (const learn::LessonKind& kind : learn::lessons()) {
      fmt::print("{:<12}{}\n", kind.name, kind.title);
    }
    return;
  }
  ViewOptions& view = options.view;
  options.start.picture_only = view.no_overlay;
  options.start.scripted = view.headless || view.frames;
  view.no_overlay = view.no_overlay || (view.panel.empty() && view.pitfalls.empty());
  run_view(view,
           [&](const EngineOptions& engine) { return make_learn_view(engine, options.start); });
}

}  // namespace

void add_learn_command(CommandLine& command_line) {
  const auto options = std::make_shared<LearnOptions>();
  Flags flags = command_line.add(
      {"learn", "See how a GPU computes an FFT, in eight lessons that need no GPU",
       "Left and Right step through the stages, Up and Down through the lessons, and Enter checks "
       "the challenge.\n--no-overlay shows a lesson's picture alone.\n\n"
       "Examples:\n  spindrift learn\n  spindrift learn banks\n"
       "  spindrift learn stages --stage 4 --headless --size 1920x1080 --screenshot stages.png"},
      [options] { run(*options); });

  learn::Start& start = options->start;
  flags.value("lesson", "NAME", "A name from --list, or its number (default: the first)",
              [&start](const FlagValue& value) { start.lesson = lesson_index(value); });
  flags.toggle("--list", "Print the lessons, one a line", options->list);
  flags.value("--stage", "N", "The stage of the lesson to open, from 1 on (default 1)",
              [&start](const FlagValue& value) { start.stage = value.integer({1, 99}) - 1; });
  add_view_flags(flags, options->view, {});
}

}  // namespace spindrift::demo
