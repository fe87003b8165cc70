#pragma once

#include <memory>

#include "demos/filter/live_filter.hpp"
#include "demos/ocean/ocean_view.hpp"
#include "demos/view/framebuffer.hpp"

namespace spindrift::demo {

/// The running ocean, as a picture that never leaves OpenGL on its way to the filter.
class OceanSource {
 public:
  OceanSource(EngineOptions options, bool modest)
      : target_(modest ? glm::ivec2(640, 400) : glm::ivec2(1280, 800)) {
    options.device.timings = false;  // The overlay is about the filter.
    OceanViewOptions ocean;
    ocean.open_sea = {.no_bodies = true, .scripted = true};  // Only the time moves the picture.
    view_ = make_ocean_view(options, ocean);
  }

  [[nodiscard]] io::Image blank_picture() const {
    const glm::ivec2 size = target_.size();
    constexpr PixelFormat format{Number::uint8, 3, Encoding::srgb};
    return {size.x, size.y, format, std::vector<std::byte>(format.pixel_bytes() * size.x * size.y)};
  }

  /// The frame that was drawn last.
  [[nodiscard]] io::Image picture(const LiveFilter& live) const {
    io::Image image = blank_picture();
    glGetTextureImage(live.input(), 0, GL_RGB, GL_UNSIGNED_BYTE,
                      static_cast<GLsizei>(image.bytes.size()), image.bytes.data());
    return image;
  }

  /// Into the filter's input. False while the sea is being built.
  bool draw(double seconds, const LiveFilter& live) {
    view_->update(seconds);
    if (!view_->output().sharing) {
      return false;
    }
    const glm::ivec2 size = target_.size();
    view_->draw(target_.name(), size);
    glNamedFramebufferTexture(input_.name(), GL_COLOR_ATTACHMENT0, live.input(), 0);
    // OpenGL draws the bottom row first, and pictures start at the top.
    glBlitNamedFramebuffer(target_.name(), input_.name(), 0, 0, size.x, size.y, 0, size.y, size.x,
                           0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return true;
  }

  [[nodiscard]] bool busy() const { return view_->busy(); }

 private:
  Framebuffer target_;
  GlObject input_{glCreateFramebuffers, glDeleteFramebuffers};
  std::unique_ptr<View> view_;
};

}  // namespace spindrift::demo
