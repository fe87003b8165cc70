#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <variant>
#include <vector>

#include "engine/gl/context_mark.hpp"
#include "fft/gl_share.hpp"
#include "spindrift/gl_name.hpp"

namespace spindrift::gl {

struct NamedObject {
  detail::GlKind kind;
  GLuint name;
};

/// What can be freed only with its OpenGL context current: an object, or CUDA's registration of
/// some.
using ContextResource = std::variant<NamedObject, std::unique_ptr<fft::GlShare>>;

/// The resource's context is current.
void free_now(const GladGLContext& gl, ContextResource resource);

/// Holds what was destroyed away from its context, until that is current again. Any thread may call
/// any member.
class DeletionQueue {
 public:
  /// There is one, since an engine may itself be destroyed away from its context, and a later
  /// engine then frees what it left.
  static std::shared_ptr<DeletionQueue> of_process();

  void add(const ContextMark& context, ContextResource resource);
  /// How many calls of add() there have been. While it stays, there is nothing new to free.
  [[nodiscard]] std::uint64_t additions() const { return additions_; }
  /// Frees all that waits for the current context, in the order in which it came.
  void free_current(const GladGLContext& gl);
  /// Gives up waiting with a context's registrations. Each keeps a CUDA context alive, and nothing
  /// tells whether the OpenGL one still exists.
  void drop_registrations(const ContextMark& context);

 private:
  struct Batch {
    ContextMark context;
    std::vector<ContextResource> resources;
  };

  std::mutex mutex_;
  std::vector<Batch> batches_;
  std::atomic<std::uint64_t> additions_ = 0;
};

}  // namespace spindrift::gl
