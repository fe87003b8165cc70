#pragma once

#include <cstddef>

#include "fft/kernels/prelude.hpp"

namespace spindrift::fft {

/// An OpenGL object by its name: a buffer, a 2D texture, or a 2D texture array.
struct GlObject {
  unsigned name;
  int texture_levels;  ///< 0 for a buffer.
  bool rewritten;      ///< Whole, at each map, so that its old contents need not be kept.
  bool layered = true;

  bool operator==(const GlObject&) const = default;
};

/// OpenGL objects that kernels can reach. Make, map, unmap and destroy it with their GL context
/// current. Kernels that are launched between map() and unmap() come after GL's earlier work on the
/// objects and before its later work, with no wait on the host.
class GlShare {
 public:
  virtual ~GlShare() = default;

  /// All objects in one call. If it throws, nothing is left mapped.
  virtual void map() = 0;
  virtual void unmap() = 0;

  /// Where a buffer is, until unmap().
  [[nodiscard]] virtual void* memory(std::size_t object) const = 0;
  /// A surface on one level of a texture, until unmap().
  [[nodiscard]] virtual Uint64 surface(std::size_t object, int level) const = 0;

  /// Calls `work` between map() and unmap(), and unmaps even if it throws.
  template <class Work>
  void while_mapped(Work work) {
    map();
    try {
      work();
    } catch (...) {
      unmap();
      throw;
    }
    unmap();
  }
};

}  // namespace spindrift::fft
