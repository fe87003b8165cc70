#pragma once

#include <glm/vec2.hpp>

#include <future>

#include "demos/view/gl_object.hpp"
#include "spindrift/filter.hpp"
#include "spindrift/io/image.hpp"

namespace spindrift::demo {

/// A texture that is filtered linearly and clamped. Throws if OpenGL has no room for it.
GlObject make_texture(glm::ivec2 size, GLenum format);

/// A picture, its spectrum and its result in textures, top row first, and the filter between them.
/// A slow change is made on a worker thread while the old result shows. Use it on the GL thread.
class LiveFilter {
 public:
  LiveFilter(const Engine& engine, const io::Image& picture);

  /// Moves towards `wish`, and filters. Settings that throw are not tried again until they change.
  void update(const FilterSettings& wish, bool input_changed);

  /// False until the first settings were applied or refused.
  [[nodiscard]] bool has_result() const { return has_result_; }
  [[nodiscard]] bool busy() const { return change_.valid(); }
  [[nodiscard]] bool shows(const FilterSettings& settings) const { return settings == shown_; }
  [[nodiscard]] const Filter& filter() const { return filter_; }

  [[nodiscard]] glm::ivec2 size() const { return size_; }
  /// Of the input and the result.
  [[nodiscard]] const PixelFormat& format() const { return format_; }
  [[nodiscard]] GLuint input() const { return input_.name(); }
  [[nodiscard]] GLuint spectrum() const { return spectrum_.name(); }
  [[nodiscard]] GLuint result() const { return result_.name(); }
  [[nodiscard]] std::size_t gl_bytes() const;

 private:
  glm::ivec2 size_;
  PixelFormat format_;
  GlObject input_;
  GlObject spectrum_;
  GlObject result_;
  Filter filter_;
  bool on_gpu_;
  FilterSettings shown_;
  FilterSettings attempted_;
  bool has_result_ = false;
  std::future<void> change_;  // After the filter, so that it ends before the filter does.
};

}  // namespace spindrift::demo
