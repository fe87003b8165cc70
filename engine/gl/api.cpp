#include "engine/gl/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "spindrift/error.hpp"

namespace spindrift::gl {

Api::Api(GlLoader loader) : GladGLContext{} {
  if (loader == nullptr) {
    throw Error(ErrorKind::invalid_input, "The engine was given no OpenGL loader.",
                "Set EngineOptions::gl_loader, for example to glfwGetProcAddress.");
  }
  gladLoadGLContext(this, loader);
  require_context();
  info_.renderer = reinterpret_cast<const char*>(GetString(GL_RENDERER));
  info_.version = reinterpret_cast<const char*>(GetString(GL_VERSION));
  if (VERSION_4_5 == 0) {
    throw Error(ErrorKind::unavailable,
                fmt::format("OpenGL 4.5 is needed, and the context has {} on {}.", info_.version,
                            info_.renderer),
                "Ask for a 4.5 core context, or update the graphics driver.");
  }
  constexpr std::array software{"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"};
  info_.software = std::ranges::any_of(
      software, [&](const char* name) { return info_.renderer.find(name) != std::string::npos; });
}

bool Api::has_context() const { return GetString != nullptr && GetString(GL_VERSION) != nullptr; }

void Api::require_context() const {
  if (!has_context()) {
    throw Error(ErrorKind::invalid_input, "This thread has no current OpenGL context.",
                "Make the engine's context current here, or call from the thread that has it.");
  }
}

}  // namespace spindrift::gl
