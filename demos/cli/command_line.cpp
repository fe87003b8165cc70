#include "demos/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <utility>

#include "spindrift/error.hpp"

namespace spindrift::demo {

void Flags::value(const std::string& name, const std::string& placeholder, const std::string& help,
                  std::function<void(const FlagValue&)> take) {
  const auto callback = [name, take = std::move(take)](const CLI::results_t& texts) {
    take(FlagValue(name, texts.back()));
    return true;
  };
  command_->add_option(name, CLI::callback_t(callback), help)
      ->type_name(placeholder)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
      ->group(heading_);
}

void Flags::each(const std::string& name, const std::string& placeholder, const std::string& help,
                 std::function<void(const FlagValue&)> take) {
  value(name, placeholder, help, std::move(take));
  command_->get_option(name)->trigger_on_parse();
}

void Flags::toggle(const std::string& name, const std::string& help, bool& target) {
  command_->add_flag_callback(name, [&target] { target = true; }, help)->group(heading_);
}

void Flags::path(const std::string& name, const std::string& placeholder, const std::string& help,
                 std::filesystem::path& target) {
  value(name, placeholder, help, [&target](const FlagValue& text) { target = text.path(); });
}

void Flags::operand(const std::string& name, const std::string& help,
                    std::filesystem::path& target) {
  path(name, "FILE", help, target);
  command_->get_option(name)->required();
}

void Flags::run_through(std::function<void(const Step&)> runner) {
  steps_->action = std::bind_front(std::move(runner), std::move(steps_->action));
}

CommandLine::CommandLine()
    : app_(std::make_unique<CLI::App>(
          "Real-time spectral oceans, image filters and FFTs, on CUDA or the CPU.", "spindrift")) {
  app_->set_version_flag("--version", "spindrift " SPINDRIFT_VERSION, "Print the version and exit");
  app_->require_subcommand(0, 1);
  app_->get_formatter()->column_width(32);
  app_->footer(
      "With no subcommand it opens the ocean. Each subcommand has its own --help.\n\n"
      "Example:\n  spindrift ocean --wind 14");
}

CommandLine::~CommandLine() = default;

Flags CommandLine::add(const CommandHelp& help, std::function<void()> action) {
  CLI::App* command = app_->add_subcommand(help.name, help.summary);
  const auto steps = std::make_shared<Flags::Steps>(Flags::Steps{{}, std::move(action)});
  command->footer(help.footer)->callback([steps] {
    for (const Flags::Step& step : steps->first) {
      step();
    }
    steps->action();
  });
  return {*command, *steps};
}

void CommandLine::run(std::vector<std::string> arguments, const std::string& usual_command) {
  if (arguments.empty() || (arguments.front().starts_with('-') &&
                            app_->get_option_no_throw(arguments.front()) == nullptr)) {
    arguments.insert(arguments.begin(), usual_command);
  }
  std::ranges::reverse(arguments);  // CLI11 takes them from the back.
  try {
    app_->parse(arguments);
  } catch (const CLI::Success& request) {
    app_->exit(request);
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app_->get_subcommands();
    const std::string command = chosen.empty() ? "" : chosen.front()->get_name() + " ";
    throw Error(ErrorKind::invalid_input, std::string(error.what()) + ".",
                "See spindrift " + command + "--help.");
  }
}

}  // namespace spindrift::demo
