#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "engine/gl/objects.hpp"
#include "fft/gl_share.hpp"
#include "spindrift/pixel_format.hpp"

namespace spindrift::gl {

/// A picture in one of the host's 2D textures or buffers.
class HostPicture {
 public:
  /// Both throw unless the object is there and suits the size.
  static HostPicture texture(const std::shared_ptr<const Api>& gl, GLuint name, int width,
                             int height);
  static HostPicture buffer(const std::shared_ptr<const Api>& gl, GLuint name, std::size_t bytes);

  [[nodiscard]] bool is_texture() const { return !carrier_; }
  /// Of a texture: a type that holds its values exactly, and how many there are.
  [[nodiscard]] Number number() const { return number_; }
  [[nodiscard]] int channels() const { return channels_; }
  /// Whether CUDA would see just those numbers in it.
  [[nodiscard]] bool mappable() const { return mappable_; }
  [[nodiscard]] fft::GlObject object() const { return {name_, is_texture() ? 1 : 0, false, false}; }

  /// Throws if the host has deleted the object, or given it another size or format.
  void require_unchanged() const;
  /// To and from packed host memory.
  void read(void* pixels) const;
  void write(const void* pixels) const;

 private:
  struct Storage {
    std::size_t size;  ///< A buffer's bytes, or a texture's width.
    int height;
    GLint format;

    bool operator==(const Storage&) const = default;
  };

  HostPicture(std::shared_ptr<const Api> gl, GLuint name) : gl_(std::move(gl)), name_(name) {}
  [[nodiscard]] Storage current_storage() const;
  [[nodiscard]] GLint level_parameter(GLenum name) const;
  void find_format();

  std::shared_ptr<const Api> gl_;
  GLuint name_;
  std::optional<detail::GlName> carrier_;  ///< For a buffer.
  Storage storage_{};
  std::size_t bytes_ = 0;
  Number number_ = Number::float32;
  int channels_ = 0;
  bool mappable_ = true;
};

}  // namespace spindrift::gl
