#pragma once

#include "demos/cli/command_line.hpp"

namespace spindrift::demo {

/// Adds `spindrift learn`.
void add_learn_command(CommandLine& command_line);

}  // namespace spindrift::demo
