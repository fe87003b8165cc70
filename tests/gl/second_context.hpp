#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <stdexcept>

namespace spindrift::test {

/// For its life, another context is current in place of this thread's headless one.
class SecondContext {
 public:
  enum class Kind { separate, sharing, embedded };

  explicit SecondContext(Kind kind = Kind::separate) {
    const bool embedded = kind == Kind::embedded;
    const std::array<EGLint, 5> attributes{EGL_CONTEXT_MAJOR_VERSION, embedded ? 3 : 4,
                                           EGL_CONTEXT_MINOR_VERSION, embedded ? 0 : 5, EGL_NONE};
    eglBindAPI(embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    second_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR,
                               kind == Kind::sharing ? first_ : EGL_NO_CONTEXT, attributes.data());
    if (second_ == EGL_NO_CONTEXT || !make_current(second_)) {
      throw std::runtime_error("EGL gives no second context.");
    }
  }
  SecondContext(const SecondContext&) = delete;
  SecondContext& operator=(const SecondContext&) = delete;
  ~SecondContext() {
    eglBindAPI(EGL_OPENGL_API);
    make_current(first_);
    eglDestroyContext(display_, second_);
  }

 private:
  bool make_current(EGLContext context) {
    return eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
  }

  EGLDisplay display_ = eglGetCurrentDisplay();
  EGLContext first_ = eglGetCurrentContext();
  EGLContext second_ = EGL_NO_CONTEXT;
};

}  // namespace spindrift::test
