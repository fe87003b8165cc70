#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "demos/cli/flag_value.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace spindrift::demo {

/// The flags of one subcommand. CLI11 stays behind this class, as each file that includes it takes
/// ten seconds longer to compile.
class Flags {
 public:
  using Step = std::function<void()>;
  /// What happens once all flags were taken.
  struct Steps {
    std::vector<Step> first;
    Step action;
  };

  Flags(CLI::App& command, Steps& steps) : command_(&command), steps_(&steps) {}

  /// The heading in --help for the flags that follow.
  void heading(std::string text) { heading_ = std::move(text); }

  /// `take` is called if the flag is given. Flags are taken in the order of their definition,
  /// wherever they stand on the command line.
  void value(const std::string& name, const std::string& placeholder, const std::string& help,
             std::function<void(const FlagValue&)> take);
  /// `take` is called each time that the flag is given, in the order of the command line.
  void each(const std::string& name, const std::string& placeholder, const std::string& help,
            std::function<void(const FlagValue&)> take);
  void toggle(const std::string& name, const std::string& help, bool& target);
  void path(const std::string& name, const std::string& placeholder, const std::string& help,
            std::filesystem::path& target);
  /// A path that must be given, with no flag before it.
  void operand(const std::string& name, const std::string& help, std::filesystem::path& target);
  /// `step` runs when all flags were taken, before the subcommand's action.
  void afterwards(Step step) { steps_->first.push_back(std::move(step)); }
  /// `runner` is given the subcommand's action, and runs it as often as it sees fit.
  void run_through(std::function<void(const Step&)> runner);

 private:
  CLI::App* command_;
  Steps* steps_;
  std::string heading_ = "Options";
};

struct CommandHelp {
  std::string name;
  std::string summary;
  std::string footer;  ///< Examples and notes.
};

class CommandLine {
 public:
  CommandLine();
  ~CommandLine();

  /// `action` runs after all of the subcommand's flags were taken.
  Flags add(const CommandHelp& help, std::function<void()> action);

  /// Runs the subcommand that the arguments name, or else `usual_command`, or prints help.
  /// Wrong usage is an Error of kind invalid_input.
  void run(std::vector<std::string> arguments, const std::string& usual_command);

 private:
  std::unique_ptr<CLI::App> app_;
};

}  // namespace spindrift::demo
