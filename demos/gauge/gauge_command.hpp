#pragma once

#include "demos/cli/command_line.hpp"

namespace spindrift::demo {

/// `spindrift gauge`: the water above fixed places, as CSV.
void add_gauge_command(CommandLine& command_line);

}  // namespace spindrift::demo
