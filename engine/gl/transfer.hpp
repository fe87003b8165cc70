#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "engine/gl/api.hpp"

namespace spindrift::gl {

enum class Transfer { to_gl, from_gl };

/// For its life, pixels go to or from tightly packed host memory, whatever the host had set.
class PlainPixelStore {
 public:
  PlainPixelStore(const Api& gl, Transfer transfer);
  PlainPixelStore(const PlainPixelStore&) = delete;
  PlainPixelStore& operator=(const PlainPixelStore&) = delete;
  ~PlainPixelStore();

 private:
  const Api& gl_;
  bool packs_;
  GLint buffer_ = 0;
  std::array<GLint, 7> saved_{};
};

/// The size of one of the host's buffers. Throws unless it has storage and is not mapped.
std::size_t usable_buffer_size(const Api& gl, GLuint buffer);

/// Writes to one of the host's buffers by way of `carrier`, a buffer of our own, since immutable
/// storage may refuse glBufferSubData.
void write_buffer(const Api& gl, GLuint buffer, std::size_t offset,
                  std::span<const std::byte> bytes, GLuint carrier);

}  // namespace spindrift::gl
