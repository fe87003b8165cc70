#include "engine/gl/api.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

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
  require("Spindrift", {"GL_ARB_buffer_storage", "GL_ARB_direct_state_access",
                        "GL_ARB_get_texture_sub_image", "GL_ARB_texture_storage"});
  constexpr std::array software{"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"};
  info_.software = std::ranges::any_of(
      software, [&](const char* name) { return info_.renderer.find(name) != std::string::npos; });
}

void Api::require(std::string_view user, Extensions extensions) const {
  if (VERSION_4_5 != 0) {
    return;
  }
  std::vector<std::string_view> missing(extensions);
  GLint count = 0;
  if (VERSION_3_3 != 0) {
    GetIntegerv(GL_NUM_EXTENSIONS, &count);
  }
  for (GLint index = 0; index < count; ++index) {
    std::erase(missing, reinterpret_cast<const char*>(GetStringi(GL_EXTENSIONS, index)));
  }
  if (!missing.empty()) {
    throw Error(ErrorKind::unavailable,
                fmt::format("{} needs OpenGL 4.5, or 3.3 with {}, and the context has {} on {}.",
                            user, fmt::join(missing, ", "), info_.version, info_.renderer),
                "Ask for a 4.5 core context, or update the graphics driver.");
  }
}

bool Api::has_context() const { return GetString != nullptr && GetString(GL_VERSION) != nullptr; }

void Api::require_context() const {
  if (!has_context()) {
    throw Error(ErrorKind::invalid_input, "This thread has no current OpenGL context.",
                "Make the engine's context current here, or call from the thread that has it.");
  }
}

}  // namespace spindrift::gl
