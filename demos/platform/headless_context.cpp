#include "demos/platform/headless_context.hpp"

#include <glad/gl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "demos/platform/system.hpp"
#include "spindrift/error.hpp"

namespace spindrift::demo {
namespace {

template <class Function>
Function extension(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// Lower is better: NVIDIA can share with CUDA, and any GPU beats software.
int rank(EGLDeviceEXT device) {
  const auto query = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  const char* text = query(device, EGL_EXTENSIONS);
  const std::string_view extensions = text != nullptr ? text : "";
  if (extensions.find("EGL_NV_device_cuda") != std::string_view::npos) {
    return 0;
  }
  return extensions.find("EGL_MESA_device_software") == std::string_view::npos ? 1 : 2;
}

std::multimap<int, EGLDeviceEXT> devices_best_first() {
  const auto query = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  EGLint count = 0;
  if (query == nullptr || query(0, nullptr, &count) == EGL_FALSE) {
    return {};
  }
  std::vector<EGLDeviceEXT> devices(count);
  query(count, devices.data(), &count);
  devices.resize(count);
  std::multimap<int, EGLDeviceEXT> ranked;  // Equals keep EGL's order.
  for (EGLDeviceEXT device : devices) {
    ranked.emplace(rank(device), device);
  }
  return ranked;
}

/// The display is never terminated: EGL gives all users of a device the same one, uncounted.
EGLContext create_context(EGLDisplay display, int major, int minor) {
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
      eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
    return EGL_NO_CONTEXT;
  }
  const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                         major,
                                         EGL_CONTEXT_MINOR_VERSION,
                                         minor,
                                         EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                         EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                         EGL_NONE};
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
}

}  // namespace

HeadlessContext::HeadlessContext(int major, int minor) {
  silence_mesa_warnings();
  for (const auto& [place, device] : devices_best_first()) {
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    context_ = create_context(display_, major, minor);
    if (context_ == EGL_NO_CONTEXT) {
      continue;
    }
    if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE) {
      gladLoadGL(loader());
      return;
    }
    eglDestroyContext(display_, context_);
  }
  throw Error(ErrorKind::unavailable,
              "No EGL device gives an OpenGL " + std::to_string(major) + "." +
                  std::to_string(minor) + " context.",
              "Install your GPU's driver, or Mesa (libegl-mesa0 and libgl1-mesa-dri).");
}

HeadlessContext::~HeadlessContext() {
  if (eglGetCurrentContext() == context_) {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
  eglDestroyContext(display_, context_);
}

GlLoader HeadlessContext::loader() { return eglGetProcAddress; }

}  // namespace spindrift::demo
