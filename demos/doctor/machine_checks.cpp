#include "demos/doctor/machine_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "demos/doctor/real_kernels.hpp"
#include "demos/platform/system.hpp"
#include "demos/view/gl_object.hpp"
#include "demos/view/surface.hpp"
#include "spindrift/shared_buffer.hpp"

namespace spindrift::demo {
namespace {

constexpr const char* wsl_driver_fix =
    "In WSL the driver comes from Windows: install or update it there, and never inside Linux. "
    "Remove any Linux driver package, and keep /usr/lib/wsl/lib on the library path.";

Check describe_gl(const Surface& surface) {
  const GlInfo info =
      Engine({.gl_loader = surface.loader(), .device = {.backend = Backend::cpu}}).gl_info();
  Check check{"gl", Verdict::passed,
              fmt::format("OpenGL {} on {}, {}.", info.version, info.renderer,
                          surface.window() != nullptr ? "on the display" : "headless")};
  if (info.software) {
    check.detail += " It draws in software, which is slow.";
    check.fix = runs_in_wsl() ? "In WSL, run wsl --update in Windows and set GALLIUM_DRIVER=d3d12."
                              : "With a GPU, install its OpenGL driver. A remote or virtual "
                                "display cannot use it, but --headless can.";
  }
  return check;
}

/// The driver's code is the same for all of these, so the cause is read from the surroundings.
Check explain_copying(const GlInfo& gl, const std::string& reason) {
  const auto failed = [](std::string detail, std::string fix) {
    return Check{"interop", Verdict::failed, std::move(detail), std::move(fix)};
  };
  if (runs_in_wsl()) {
    return failed("WSL's driver cannot share memory with OpenGL, so results are copied.",
                  "Nothing in WSL changes that. For the fastest path, run on Linux itself.");
  }
  if (gl.software) {
    return failed("OpenGL runs in software, so results are copied to it.",
                  "Install the OpenGL part of NVIDIA's driver; give a container "
                  "NVIDIA_DRIVER_CAPABILITIES=all. Over a remote display, use --headless.");
  }
  if (gl.version.find("NVIDIA") == std::string::npos) {
    return failed(
        fmt::format("OpenGL runs on another GPU or driver, {}, so results are copied.",
                    gl.renderer),
        "On a hybrid laptop, turn PRIME render offload on, as with prime-select on-demand. On a "
        "desktop, plug the screen into the NVIDIA card.");
  }
  return failed(reason, "Run OpenGL directly on the GPU that CUDA uses, not through VirtualGL.");
}

Check try_interop(const Surface& surface, DeviceOptions options) {
  options.backend = Backend::cuda;
  const Engine engine({.gl_loader = surface.loader(), .device = options});
  std::array<int, 256> written{};
  const GlObject buffer(glCreateBuffers, glDeleteBuffers);
  glNamedBufferStorage(buffer.name(), sizeof(written), written.data(), 0);
  SharedBuffer shared(engine, buffer.name());
  if (shared.sharing() == Sharing::copied) {
    return explain_copying(engine.gl_info(), shared.reason());
  }

  std::iota(written.begin(), written.end(), 1);
  shared.with_range<int>(0, written.size(),
                         [&](DeviceView<int> range) { upload(engine.device(), written, range); });
  decltype(written) seen{};
  glGetNamedBufferSubData(buffer.name(), 0, sizeof(seen), seen.data());
  if (seen != written) {
    throw Error(ErrorKind::failed, "OpenGL does not see what CUDA wrote into a mapped buffer.",
                "Install NVIDIA's driver again, or use --backend cpu.");
  }
  return {"interop", Verdict::passed, "OpenGL reads back what CUDA wrote into its buffer."};
}

/// Kernels and sharing need no cuFFT.
bool kernels_run(const MachineChecks& checks) {
  const Check* first = checks.cuda_failure();
  return first == nullptr || first->name == "cufft";
}

template <class Attempt>
Check attempt(const char* name, const Attempt& work) {
  try {
    return work();
  } catch (const Error& error) {
    return Check::failed(name, error);
  }
}

}  // namespace

const Check* MachineChecks::cuda_failure() const {
  const auto found = std::ranges::find_if_not(cuda, &Check::ok);
  return found != cuda.end() ? &*found : nullptr;
}

std::vector<Check> MachineChecks::all() const {
  std::vector<Check> checks = cuda;
  checks.insert(checks.end(), {gl, interop});
  return checks;
}

MachineChecks check_machine(const DeviceOptions& options) {
  std::unique_ptr<Surface> surface;
  const Check gl = attempt("gl", [&] {
    surface = has_display() ? open_hidden_window(options.backend != Backend::cpu)
                            : open_offscreen({1, 1});
    return describe_gl(*surface);
  });
  MachineChecks checks{check_cuda(options.cuda), gl, {}};
  for (Check& check : std::span(checks.cuda).first(2)) {  // The driver and the device.
    if (check.verdict == Verdict::failed && runs_in_wsl()) {
      check.fix = fmt::format("{} {}", check.fix, wsl_driver_fix);
    }
  }

  if (kernels_run(checks)) {
    *std::ranges::find(checks.cuda, "nvrtc", &Check::name) =
        check_real_kernels(options.cuda, checks.cuda.back());
  }

  if (!kernels_run(checks)) {
    checks.interop = Check::untried("interop", *checks.cuda_failure());
  } else if (!gl.ok()) {
    checks.interop = Check::untried("interop", gl);
  } else {
    checks.interop = attempt("interop", [&] { return try_interop(*surface, options); });
  }
  return checks;
}

}  // namespace spindrift::demo
