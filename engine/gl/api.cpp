#include "engine/gl/api.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>
#include <vector>

#include "spindrift/error.hpp"

namespace spindrift::gl {
namespace {

[[noreturn]] void refuse_context(bool another) {
  throw Error(ErrorKind::invalid_input,
              another ? "Another OpenGL context than the engine's is current on this thread."
                      : "This thread has no current OpenGL context.",
              "Make the engine's context current here, or call from the thread that has it.");
}

}  // namespace

Api::Api(GlLoader loader) : GladGLContext{} {
  if (loader == nullptr) {
    throw Error(ErrorKind::invalid_input, "The engine was given no OpenGL loader.",
                "Set EngineOptions::gl_loader, for example to glfwGetProcAddress.");
  }
  gladLoadGLContext(this, loader);
  if (current_version() == nullptr) {
    refuse_context(false);
  }
  info_.renderer = reinterpret_cast<const char*>(GetString(GL_RENDERER));
  info_.version = current_version();
  require("Spindrift", {"GL_ARB_buffer_storage", "GL_ARB_direct_state_access",
                        "GL_ARB_get_texture_sub_image", "GL_ARB_texture_storage"});
  constexpr std::array software{"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"};
  info_.software = std::ranges::any_of(
      software, [&](const char* name) { return info_.renderer.find(name) != std::string::npos; });
  mark_ = ContextMark::make(*this);
  free_deferred();
}

Api::~Api() {
  release(NamedObject{detail::GlKind::sampler, mark_.sampler});
  release(NamedObject{detail::GlKind::vertex_array, mark_.vertex_array});
  deferred_->drop_registrations(mark_);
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

const char* Api::current_version() const {
  return GetString != nullptr ? reinterpret_cast<const char*>(GetString(GL_VERSION)) : nullptr;
}

bool Api::is_current() const {
  // The version comes first: an older context, or one of OpenGL ES, lacks what the mark calls.
  const char* version = current_version();
  return version != nullptr && version == info_.version && mark_.is_current(*this);
}

void Api::require_context() const {
  if (!is_current()) {
    refuse_context(current_version() != nullptr);
  }
  free_deferred();
}

void Api::require_shared_with(const Api& owner, std::string_view object) const {
  if (&owner != this && !owner.mark_.is_in_share_group(*this)) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("The {} belongs to another OpenGL context, which shares nothing with "
                            "the current one.",
                            object),
                "Make it with an engine of this context, or of one in its share group.");
  }
}

void Api::release(ContextResource resource) const noexcept {
  if (is_current()) {
    free_deferred();
    free_now(*this, std::move(resource));
    return;
  }
  try {
    deferred_->add(mark_, std::move(resource));
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it goes with its context.
  }
}

void Api::free_deferred() const {
  if (const std::uint64_t additions = deferred_->additions(); additions != additions_seen_) {
    additions_seen_ = additions;
    deferred_->free_current(*this);
  }
}

}  // namespace spindrift::gl
