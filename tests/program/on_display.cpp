#include "tests/program/on_display.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <stdexcept>

namespace spindrift::test {
namespace {

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace

void OnDisplay::SetUp() {
  if (shell("sh -c 'command -v Xvfb && command -v xdotool'").status != 0) {
    GTEST_SKIP() << "needs Xvfb and xdotool";
  }
  server_ = std::make_unique<Process>(
      folder(), "Xvfb -displayfd 1 -screen 0 1024x768x24 -nolisten tcp -noreset");
  ASSERT_TRUE(eventually([&] { return count_lines(server_->out()) > 0 || server_->status(); }));
  ASSERT_FALSE(server_->status()) << server_->err();
  display_ = "-u WAYLAND_DISPLAY DISPLAY=:" + first_line(server_->out());
}

void OnDisplay::launch(const std::string& arguments, const std::string& environment) {
  program_ = std::make_unique<Process>(
      folder(),
      fmt::format("{} {} {} {} --stats stats.json", display_, environment, program(), arguments));
}

void OnDisplay::focus() {
  eventually([&] {
    window_ = first_line(on_display("xdotool search --onlyvisible --name '^Spindrift'").out);
    return !window_.empty() || program_->status();
  });
  if (window_.empty()) {
    throw std::runtime_error("no window opened: " + errors());
  }
  send(fmt::format("windowmove {0} 0 0 windowfocus --sync {0}", window_));
}

Outcome OnDisplay::on_display(const std::string& command) const {
  return shell(display_ + " " + command);
}

void OnDisplay::send(const std::string& actions) const {
  EXPECT_EQ(on_display("xdotool " + actions).status, 0) << actions;
}

void OnDisplay::resize(int width, int height) const {
  send(fmt::format("windowsize --sync {} {} {}", window_, width, height));
}

std::string OnDisplay::title() const { return on_display("xdotool getwindowname " + window_).out; }

testing::AssertionResult OnDisplay::shows(const std::string& part) {
  std::string seen;
  eventually([&] {
    seen = title();
    return contains(seen, part) || program_->status();
  });
  return contains(seen, part) << errors();
}

testing::AssertionResult OnDisplay::complains(const std::string& part) {
  eventually([&] { return contains(errors(), part) || program_->status(); });
  return contains(errors(), part);
}

nlohmann::json OnDisplay::finish() {
  EXPECT_EQ(program_->wait(), 0) << errors();
  return nlohmann::json::parse(read_text(file("stats.json")));
}

nlohmann::json OnDisplay::quit() {
  send("key Escape");
  return finish();
}

}  // namespace spindrift::test
