#include "demos/doctor/doctor_command.hpp"

#include <fmt/core.h>

#include <memory>

#include "demos/cli/console.hpp"
#include "demos/cli/demonstration_json.hpp"
#include "demos/cli/device_flags.hpp"
#include "demos/cli/json_file.hpp"
#include "demos/doctor/machine_checks.hpp"
#include "demos/doctor/terminal_report.hpp"

namespace spindrift::demo {
namespace {

struct DoctorOptions {
  bool json = false;
  bool break_it = false;
  DeviceOptions device;
};

std::string summary(const MachineChecks& checks, const Check& cpu) {
  std::string text = "CUDA works.";
  if (const Check* first = checks.cuda_failure()) {
    text = fmt::format("For CUDA, start with the fix of the {} check.", first->name);
  } else if (checks.gl.ok()) {
    text += checks.interop.ok() ? " It writes straight into OpenGL's memory."
                                : " Its results reach OpenGL by copy.";
  }
  return fmt::format("{} The CPU back end {}. {}", text, cpu.ok() ? "works" : "fails", cpu.detail);
}

void require_backend(Backend asked, const MachineChecks& checks, const Check& cpu) {
  const Check* failure = checks.cuda_failure();
  if (asked == Backend::cpu || (asked == Backend::automatic && failure != nullptr)) {
    failure = cpu.ok() ? nullptr : &cpu;
  }
  if (failure != nullptr) {
    throw Error(ErrorKind::unavailable, failure->detail, failure->fix);
  }
}

void examine(const DoctorOptions& options) {
  const MachineChecks checks = check_machine(options.device);
  const Check cpu = check_cpu(options.device.cpu);
  nlohmann::json list;
  for (const Check& check : checks.all()) {
    list.push_back(
        {{"name", check.name}, {"ok", check.ok()}, {"detail", check.detail}, {"fix", check.fix}});
    if (!options.json) {
      print_check(check);
    }
  }
  if (options.json) {
    print(json_text({{"checks", list}}));
  } else {
    print_summary(summary(checks, cpu));
  }
  flush_output();  // Before any error, where both streams go to one file.
  require_backend(options.device.backend, checks, cpu);
}

void break_it(const DoctorOptions& options) {
  nlohmann::json list;
  std::optional<Demonstration> unmended;
  for (const Pitfall pitfall : all_pitfalls) {
    const Demonstration shown = provoke(pitfall, options.device);
    list.push_back(demonstration_json(shown));
    if (!options.json) {
      print_demonstration(shown);
      flush_output();
    }
    if (!shown.works && !unmended) {
      unmended = shown;
    }
  }
  if (options.json) {
    print(json_text({{"failures", list}}));
  }
  if (unmended) {
    throw Error(ErrorKind::failed,
                fmt::format("\"{}\" fails through Spindrift too.", to_string(unmended->pitfall)),
                unmended->outcome);
  }
}

}  // namespace

void add_doctor_command(CommandLine& command_line) {
  const auto options = std::make_shared<DoctorOptions>();
  Flags flags = command_line.add(
      {"doctor", "Try the driver, the GPU, NVRTC, cuFFT, OpenGL and sharing",
       "Each failure comes with its fix. The exit status is 0 if the chosen back end works:\n"
       "with auto, if either does.\n\n"
       "Examples:\n  spindrift doctor\n  spindrift doctor --json --backend cuda"},
      [options] { (options->break_it ? break_it : examine)(*options); });
  flags.toggle("--json", "Print JSON", options->json);
  flags.toggle("--break-it", "Instead, provoke five well-known failures of cuFFT and explain them",
               options->break_it);
  add_device_flags(flags, options->device);
}

}  // namespace spindrift::demo
