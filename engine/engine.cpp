#include "spindrift/engine.hpp"

#include "engine/gl/api.hpp"

namespace spindrift {

std::string_view to_string(Sharing sharing) {
  return sharing == Sharing::mapped ? "mapped" : "copied";
}

Engine::Engine(const EngineOptions& options)
    : gl_(std::make_shared<const gl::Api>(options.gl_loader)),
      device_(Device::for_current_gl(options.device)) {}

// NOLINTNEXTLINE(modernize-pass-by-value): all calls take a device by reference.
Engine::Engine(const Engine& other, const Device& device) : gl_(other.gl_api()), device_(device) {}

const Device& Engine::device() const& {
  gl_.require();
  return device_;
}

const GlInfo& Engine::gl_info() const& { return gl_->info(); }

void Engine::require_context() const { gl_->require_context(); }

}  // namespace spindrift
