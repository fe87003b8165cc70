#pragma once

#include "demos/cli/command_line.hpp"

namespace spindrift::demo {

/// `spindrift doctor`: what works on this machine, and how to mend the rest.
void add_doctor_command(CommandLine& command_line);

}  // namespace spindrift::demo
