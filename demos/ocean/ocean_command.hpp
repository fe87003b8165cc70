#pragma once

#include "demos/cli/command_line.hpp"

namespace spindrift::demo {

/// `spindrift ocean`: the sea in a window, or headless.
void add_ocean_command(CommandLine& command_line);

}  // namespace spindrift::demo
