#pragma once

#include "spindrift/engine.hpp"

namespace spindrift::demo {

/// An OpenGL core context that needs no display. It has no default framebuffer.
class HeadlessContext {
 public:
  /// Makes the context current on this thread and loads <glad/gl.h>. It is on an NVIDIA GPU where
  /// there is one, else on any device that works. Throws an Error of kind unavailable if none does.
  explicit HeadlessContext(int major = 4, int minor = 5);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  static GlLoader loader();

 private:
  void* display_ = nullptr;  // An EGLDisplay, which keeps EGL's headers out of this one.
  void* context_ = nullptr;
};

}  // namespace spindrift::demo
