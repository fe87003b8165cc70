#include "demos/view/framebuffer.hpp"

#include <fmt/core.h>

#include "spindrift/error.hpp"

namespace spindrift::demo {

Framebuffer::Framebuffer(glm::ivec2 size) : size_(size) {
  const auto attach = [&](const GlObject& buffer, GLenum format, GLenum attachment) {
    glNamedRenderbufferStorage(buffer.name(), format, size.x, size.y);
    glNamedFramebufferRenderbuffer(name(), attachment, GL_RENDERBUFFER, buffer.name());
  };
  attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
  if (glCheckNamedFramebufferStatus(name(), GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error(ErrorKind::out_of_memory,
                fmt::format("OpenGL cannot draw a picture of {} x {} pixels.", size.x, size.y),
                "Choose a smaller --size.");
  }
}

}  // namespace spindrift::demo
