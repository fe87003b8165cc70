#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "spindrift/device.hpp"
#include "spindrift/pimpl.hpp"

namespace spindrift {

namespace gl {
class Api;
}

using GlFunction = void (*)();
/// Such as glfwGetProcAddress or eglGetProcAddress.
using GlLoader = GlFunction (*)(const char* name);

struct EngineOptions {
  GlLoader gl_loader = nullptr;
  DeviceOptions device{};
};

/// How results reach OpenGL.
enum class Sharing {
  mapped,  ///< The last pass stores into the OpenGL object itself.
  copied,  ///< Through host memory.
};

/// "mapped" or "copied".
std::string_view to_string(Sharing sharing);

struct GlInfo {
  std::string renderer;
  std::string version;
  bool software = false;  ///< Drawn by the CPU, as with llvmpipe.
};

/// Joins the host's OpenGL context (4.5, or 3.3 with extensions that an Error names) to a Device on
/// the same GPU. Make it with that context current. Copies are handles to the same engine, and its
/// objects keep what they need alive.
///
/// The engine and its objects remember that context. Under another or none, a call that needs
/// OpenGL throws and changes nothing. They may be destroyed anywhere: what they hold in OpenGL is
/// then freed at the next such call in their context.
class Engine {
 public:
  explicit Engine(const EngineOptions& options);
  /// Joins the context of `other` to another device.
  Engine(const Engine& other, const Device& device);

  [[nodiscard]] const Device& device() const&;
  [[nodiscard]] Device device() const&& { return device(); }
  [[nodiscard]] const GlInfo& gl_info() const&;
  [[nodiscard]] GlInfo gl_info() const&& { return gl_info(); }

  /// Throws unless the engine's context is current, and frees what was destroyed elsewhere. Every
  /// call that needs OpenGL starts with this.
  void require_context() const;

  /// For the library's own layers; the type is not public.
  [[nodiscard]] const std::shared_ptr<const gl::Api>& gl_api() const { return gl_.pointer(); }

 private:
  detail::Pimpl<std::shared_ptr<const gl::Api>, "Engine"> gl_;
  Device device_;
};

/// Times OpenGL work into the device's timings(), by timestamp queries that are read only once
/// they are ready. It belongs to the GL thread.
class GlTimer {
 public:
  GlTimer(const Engine& engine, std::string_view stage);
  GlTimer(GlTimer&&) noexcept;
  GlTimer& operator=(GlTimer&&) noexcept;
  ~GlTimer();

  void begin();
  void end();
  /// Hands over the times that are ready, as begin() does. For after the last frame.
  void collect();

 private:
  class Queries;
  detail::Pimpl<std::unique_ptr<Queries>, "GlTimer"> queries_;
};

}  // namespace spindrift
