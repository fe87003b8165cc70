#include "tests/support/devices.hpp"

#include <fmt/format.h>

#include "fft/os.hpp"

namespace spindrift::test {

std::vector<Target> both_backends() {
  return {{"cpu", {.backend = Backend::cpu}}, {"cuda", {.backend = Backend::cuda}}};
}

std::vector<Target> backends_and_small_gpu() {
  std::vector<Target> targets = both_backends();
  targets.push_back(
      {"cuda_64k", {.backend = Backend::cuda, .cuda = {.shared_memory_limit = 64 * 1024}}});
  return targets;
}

std::vector<Target> all_targets() {
  std::vector<Target> targets = backends_and_small_gpu();
  targets.push_back(
      {"cpu_avx2", {.backend = Backend::cpu, .cpu = {.widest = InstructionSet::avx2}}});
  targets.push_back(
      {"cpu_scalar", {.backend = Backend::cpu, .cpu = {.widest = InstructionSet::scalar}}});
  return targets;
}

bool gpu_is_required() { return !fft::os::environment("SPINDRIFT_REQUIRE_GPU").empty(); }

std::optional<std::string> obstacle(const DeviceOptions& options) {
  try {
    const Device device(options);
    if (options.cpu.widest == InstructionSet::avx2 && !device.info().name.ends_with("AVX2")) {
      return "This processor has no AVX2.";
    }
    return std::nullopt;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::unavailable || gpu_is_required()) {
      throw;
    }
    return fmt::format("Needs a GPU. {}", error.what());
  }
}

}  // namespace spindrift::test
