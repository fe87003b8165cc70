#pragma once

#include "demos/cli/command_line.hpp"
#include "spindrift/device.hpp"

namespace spindrift::demo {

/// --backend and --memory-limit, which every subcommand has.
void add_device_flags(Flags& flags, DeviceOptions& options);

}  // namespace spindrift::demo
