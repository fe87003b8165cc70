#include "spindrift/checks.hpp"

#include <fmt/format.h>

#include <utility>

#include "fft/known_wave.hpp"

// check_cuda() is in the cuda folder.

namespace spindrift {

Check Check::failed(std::string name, const Error& error) {
  const Error without_fix(error.kind(), error.cause(), "", error.call(), error.code());
  return {std::move(name), Verdict::failed, without_fix.what(), error.fix()};
}

Check Check::untried(std::string name, const Check& first_cause) {
  return {std::move(name), Verdict::untried,
          fmt::format("Not tried, since the {} check failed.", first_cause.name),
          fmt::format("Apply the fix of the {} check first.", first_cause.name)};
}

Check check_cpu(const CpuOptions& options) {
  try {
    const Device device({.backend = Backend::cpu, .cpu = options});
    return {"cpu", Verdict::passed,
            fmt::format("A transform is {} ({}).", fft::KnownWave().transform_on(device),
                        device.info().name)};
  } catch (const Error& error) {
    return Check::failed("cpu", error);
  }
}

}  // namespace spindrift
