#pragma once

#include <glad/gl.h>

#include <atomic>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string_view>

#include "engine/gl/context_mark.hpp"
#include "engine/gl/deletion_queue.hpp"
#include "spindrift/engine.hpp"

namespace spindrift::gl {

/// The engine's private table of OpenGL functions, filled by the host's loader, and the context
/// that they are for.
///
/// Objects are made and changed by name, without binding, so the host's state stays as it is.
/// glGetError is never called, since the flag is the host's: results are queried instead.
class Api : public GladGLContext {
 public:
  using Extensions = std::initializer_list<std::string_view>;

  /// Throws unless a context is current that has what the engine needs.
  explicit Api(GlLoader loader);
  Api(const Api&) = delete;
  Api& operator=(const Api&) = delete;
  ~Api();

  [[nodiscard]] const GlInfo& info() const { return info_; }
  [[nodiscard]] bool is_current() const;
  /// See Engine::require_context().
  void require_context() const;
  /// With this context current, throws unless it can read the textures of `owner`'s. `object` is
  /// what has them, such as "ocean".
  void require_shared_with(const Api& owner, std::string_view object) const;
  /// On any thread: frees it now if the context is current, and else queues it.
  void release(ContextResource resource) const noexcept;
  /// Throws, naming what is missing, unless OpenGL is 4.5, or 3.3 with all of these. The build must
  /// list those that have functions.
  void require(std::string_view user, Extensions extensions) const;

 private:
  /// Of whichever context is current. Null if none is.
  [[nodiscard]] const char* current_version() const;
  void free_deferred() const;

  GlInfo info_;
  ContextMark mark_;
  std::shared_ptr<DeletionQueue> deferred_ = DeletionQueue::of_process();
  mutable std::atomic<std::uint64_t> additions_seen_ = 0;
};

}  // namespace spindrift::gl
