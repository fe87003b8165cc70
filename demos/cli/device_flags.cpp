#include "demos/cli/device_flags.hpp"

#include "demos/cli/console.hpp"
#include "spindrift/fallback.hpp"

namespace spindrift::demo {

void add_device_flags(Flags& flags, DeviceOptions& options) {
  flags.heading("Device");
  flags.value("--backend", "auto|cuda|cpu",
              "auto (default) falls back to the CPU and says why; cuda fails instead",
              [&options](const FlagValue& value) {
                options.backend = value.choice({Backend::automatic, Backend::cuda, Backend::cpu});
              });
  flags.value("--memory-limit", "MB", "The most that the back end may hold, in MB",
              [&options](const FlagValue& value) {
                const std::size_t megabytes = value.integer({1, 10'000'000}, "MB");
                options.memory_limit = megabytes * 1'000'000;
              });
  flags.run_through([&options](const Flags::Step& action) {
    const auto run_on = [&](const DeviceOptions& chosen) {
      options = chosen;
      action();
    };
    with_fallback(options, run_on, report);
  });
}

}  // namespace spindrift::demo
