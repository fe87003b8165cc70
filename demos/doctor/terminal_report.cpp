#include "demos/doctor/terminal_report.hpp"

#include <fmt/color.h>

#include <algorithm>

#include "demos/platform/system.hpp"

namespace spindrift::demo {
namespace {

constexpr std::size_t line_width = 80;
constexpr std::size_t column_width = 9;

const fmt::text_style good = fg(fmt::terminal_color::green);
const fmt::text_style doubtful = fg(fmt::terminal_color::yellow);
const fmt::text_style bad = fg(fmt::terminal_color::red) | fmt::emphasis::bold;
const fmt::text_style strong = fmt::emphasis::bold;
const fmt::text_style quiet = fmt::emphasis::faint;

void print_styled(const fmt::text_style& style, std::string_view text, std::size_t width = 0) {
  fmt::print(stdout_takes_colour() ? style : fmt::text_style(), "{:<{}}", text, width);
}

/// The cursor is at `indent`. A word that is too long for a line, such as a path, stays whole.
void print_wrapped(std::string_view text, std::size_t indent) {
  const std::size_t room = line_width - indent;
  while (text.size() > room) {
    const std::size_t last_fit = text.rfind(' ', room);
    const std::size_t gap = last_fit != std::string_view::npos ? last_fit : text.find(' ');
    if (gap == std::string_view::npos) {
      break;
    }
    fmt::print("{}\n{:{}}", text.substr(0, gap), "", indent);
    text.remove_prefix(gap + 1);
  }
  fmt::print("{}\n", text);
}

void print_row(std::string_view name, const fmt::text_style& style, std::string_view mark,
               std::string_view text) {
  print_styled(strong, name, column_width);
  print_styled(style, mark, column_width);
  print_wrapped(text, 2 * column_width);
}

}  // namespace

void print_check(const Check& check) {
  if (check.verdict == Verdict::untried) {
    print_row(check.name, quiet, "skipped", check.detail);
    return;
  }
  print_row(check.name, check.ok() ? good : bad, check.ok() ? "ok" : "FAILED", check.detail);
  if (!check.fix.empty()) {
    print_row("", doubtful, "fix", check.fix);
  }
}

void print_demonstration(const Demonstration& shown) {
  const auto row = [](const fmt::text_style& style, std::string_view mark, std::string_view text) {
    print_styled(style, fmt::format("   {}", mark), 3 + column_width);
    print_wrapped(text, 3 + column_width);
  };
  print_styled(strong, fmt::format("{}. {}\n", static_cast<int>(shown.pitfall) + 1,
                                   to_string(shown.pitfall)));
  for (const RawStep& step : shown.steps) {
    row(quiet, "tried", step.action + ":");
    row(quiet, "", step.result());
  }
  if (!shown.obstacle.empty()) {
    row(quiet, "skipped", "Not provoked on a GPU. " + shown.obstacle);
  }
  row(doubtful, "cause", shown.cause);
  row(doubtful, "fix", shown.fix);
  row(shown.works ? good : bad, shown.works ? "works" : "FAILED", shown.outcome);
  fmt::print("\n");
}

void print_summary(std::string_view text) {
  fmt::print("\n");
  print_wrapped(text, 0);
}

}  // namespace spindrift::demo
