#pragma once

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <string>

#include "tests/program/harness.hpp"

namespace spindrift::test {

/// Gives each test a private X server, on which real events drive the program's window. The
/// window's title shows the state.
class OnDisplay : public InFolder {
 protected:
  void SetUp() override;

  /// Starts the program. `environment` is like "A=1 B=2".
  void launch(const std::string& arguments, const std::string& environment = "");
  /// Waits for its window, puts it in the screen's corner, and gives it the keyboard.
  void focus();

  [[nodiscard]] Outcome on_display(const std::string& command) const;
  /// Actions are xdotool's.
  void send(const std::string& actions) const;
  void resize(int width, int height) const;

  [[nodiscard]] std::string title() const;
  [[nodiscard]] std::string errors() const { return program_->err(); }
  /// These wait for the part, in the title and on standard error.
  testing::AssertionResult shows(const std::string& part);
  testing::AssertionResult complains(const std::string& part);

  /// These return the stats of a run that ends well.
  nlohmann::json finish();
  nlohmann::json quit();

 private:
  std::unique_ptr<Process> server_;
  std::unique_ptr<Process> program_;
  std::string display_;
  std::string window_;
};

}  // namespace spindrift::test
