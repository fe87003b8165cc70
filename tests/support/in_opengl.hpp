#pragma once

#include <memory>

#include "demos/platform/headless_context.hpp"
#include "spindrift/engine.hpp"
#include "tests/support/devices.hpp"

namespace spindrift::test {

/// Runs each test with an OpenGL context of its own.
class InOpenGl : public OnTargets {
 protected:
  static Engine make_engine(const DeviceOptions& device = options()) {
    return Engine({.gl_loader = demo::HeadlessContext::loader(), .device = device});
  }

  static Sharing best_sharing(const Engine& engine) {
    const bool same_gpu = engine.device().info().backend == Backend::cuda &&
                          engine.gl_info().version.find("NVIDIA") != std::string::npos;
    return same_gpu ? Sharing::mapped : Sharing::copied;
  }

  void destroy_gl() { context_.reset(); }

 private:
  std::unique_ptr<demo::HeadlessContext> context_ = std::make_unique<demo::HeadlessContext>();
};

}  // namespace spindrift::test
