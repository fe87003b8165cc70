#pragma once

#include "demos/cli/command_line.hpp"

namespace spindrift::demo {

/// `spindrift filter`: from file to file, or as a live view.
void add_filter_command(CommandLine& command_line);

}  // namespace spindrift::demo
