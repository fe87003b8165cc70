#pragma once

#include "demos/cli/command_line.hpp"

namespace spindrift::demo {

/// `spindrift bake`: the sea's fields as files, a frame each.
void add_bake_command(CommandLine& command_line);

}  // namespace spindrift::demo
