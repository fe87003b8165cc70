#include "engine/gl/transfer.hpp"

#include <fmt/format.h>

#include "spindrift/error.hpp"

namespace spindrift::gl {
namespace {

struct Setting {
  GLenum unpack;
  GLenum pack;
  GLint plain;
};

constexpr std::array<Setting, 7> settings{{{GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT, 1},
                                           {GL_UNPACK_SWAP_BYTES, GL_PACK_SWAP_BYTES, 0},
                                           {GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH, 0},
                                           {GL_UNPACK_IMAGE_HEIGHT, GL_PACK_IMAGE_HEIGHT, 0},
                                           {GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS, 0},
                                           {GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS, 0},
                                           {GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_IMAGES, 0}}};

}  // namespace

PlainPixelStore::PlainPixelStore(const Api& gl, Transfer transfer)
    : gl_(gl), packs_(transfer == Transfer::from_gl) {
  gl_.GetIntegerv(packs_ ? GL_PIXEL_PACK_BUFFER_BINDING : GL_PIXEL_UNPACK_BUFFER_BINDING, &buffer_);
  gl_.BindBuffer(packs_ ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER, 0);
  for (std::size_t n = 0; n < settings.size(); ++n) {
    const GLenum name = packs_ ? settings[n].pack : settings[n].unpack;
    gl_.GetIntegerv(name, &saved_[n]);
    gl_.PixelStorei(name, settings[n].plain);
  }
}

PlainPixelStore::~PlainPixelStore() {
  gl_.BindBuffer(packs_ ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER, buffer_);
  for (std::size_t n = 0; n < settings.size(); ++n) {
    gl_.PixelStorei(packs_ ? settings[n].pack : settings[n].unpack, saved_[n]);
  }
}

std::size_t usable_buffer_size(const Api& gl, GLuint buffer) {
  gl.require_context();
  GLint64 size = 0;
  GLint64 mapped = 0;
  if (gl.IsBuffer(buffer) == GL_TRUE) {
    gl.GetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &size);
    gl.GetNamedBufferParameteri64v(buffer, GL_BUFFER_MAPPED, &mapped);
  }
  if (size == 0 || mapped != 0) {
    throw Error(
        ErrorKind::invalid_input,
        fmt::format("{} is not the name of an unmapped OpenGL buffer with storage.", buffer),
        "Give it storage with glBufferData or glBufferStorage, and unmap it.");
  }
  return size;
}

void write_buffer(const Api& gl, GLuint buffer, std::size_t offset,
                  std::span<const std::byte> bytes, GLuint carrier) {
  gl.NamedBufferData(carrier, std::ssize(bytes), bytes.data(), GL_STREAM_COPY);
  GLint64 granted = 0;
  gl.GetNamedBufferParameteri64v(carrier, GL_BUFFER_SIZE, &granted);
  if (granted != std::ssize(bytes)) {
    throw Error(ErrorKind::out_of_memory, "OpenGL has no room for a copy of the result.",
                "Ask for a smaller size.", "glNamedBufferData");
  }
  gl.CopyNamedBufferSubData(carrier, buffer, 0, static_cast<GLintptr>(offset), std::ssize(bytes));
}

}  // namespace spindrift::gl
