#pragma once

#include <memory>
#include <span>
#include <string>

#include "fft/gl_share.hpp"
#include "spindrift/engine.hpp"

namespace spindrift::gl {

/// CUDA can end a registration only where its OpenGL context is current.
struct Unregister {
  std::shared_ptr<const Api> gl;
  void operator()(fft::GlShare* share) const noexcept;
};

/// How the device's results get into some OpenGL objects.
struct Route {
  std::unique_ptr<fft::GlShare, Unregister> share;  ///< Null: by copy.
  std::string reason;                               ///< Why by copy.

  [[nodiscard]] Sharing sharing() const { return share ? Sharing::mapped : Sharing::copied; }
};

/// Decides by trying, since the driver's codes do not tell the many causes of a failure apart.
Route choose_route(const Engine& engine, std::span<const fft::GlObject> objects, Sharing wanted);

}  // namespace spindrift::gl
