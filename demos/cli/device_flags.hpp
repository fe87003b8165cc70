#pragma once

#include "demos/cli/command_line.hpp"
#include "spindrift/device.hpp"

namespace spindrift::demo {

/// --backend and --memory-limit, which every subcommand has. Under `auto`, an action that throws a
/// BackendError runs again on the CPU, so it must make its kernels before it prints a result.
void add_device_flags(Flags& flags, DeviceOptions& options);

}  // namespace spindrift::demo
