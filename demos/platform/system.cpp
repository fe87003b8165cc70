#include "demos/platform/system.hpp"

#include <sys/utsname.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

// NOLINTBEGIN(concurrency-mt-unsafe): the header states when the environment may be changed.
namespace spindrift::demo {
namespace {

constexpr const char* offload_variable = "__NV_PRIME_RENDER_OFFLOAD";
constexpr const char* vendor_variable = "__GLX_VENDOR_LIBRARY_NAME";

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

}  // namespace

bool stderr_is_terminal() { return isatty(STDERR_FILENO) == 1; }

bool stdout_takes_colour() { return isatty(STDOUT_FILENO) == 1 && !is_set("NO_COLOR"); }

bool has_display() { return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"); }

bool runs_in_wsl() {
  // A container lacks the variable, and a kernel of the user's own may lack the name.
  utsname system{};
  uname(&system);
  return is_set("WSL_DISTRO_NAME") ||
         std::string_view(system.release).find("microsoft") != std::string_view::npos;
}

void silence_mesa_warnings() { setenv("EGL_LOG_LEVEL", "fatal", 0); }

bool request_nvidia_offload() {
  if (access("/proc/driver/nvidia/version", F_OK) != 0 || is_set(offload_variable) ||
      is_set(vendor_variable) || is_set("DRI_PRIME")) {
    return false;
  }
  setenv(offload_variable, "1", 1);
  setenv(vendor_variable, "nvidia", 1);
  return true;
}

void withdraw_nvidia_offload() {
  unsetenv(offload_variable);
  unsetenv(vendor_variable);
}

}  // namespace spindrift::demo
// NOLINTEND(concurrency-mt-unsafe)
