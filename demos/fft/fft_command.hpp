#pragma once

#include "demos/cli/command_line.hpp"

namespace spindrift::demo {

/// `spindrift fft`: the transform of an array in a file.
void add_fft_command(CommandLine& command_line);

}  // namespace spindrift::demo
