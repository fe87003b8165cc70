#pragma once

#include <imgui.h>

#include <map>

#include "demos/view/gl_object.hpp"

namespace spindrift::learn {

/// A line's height, in the slide's units.
enum class Size { tiny = 15, small = 18, body = 22, title = 34 };

/// The lessons' letters. They follow the window's size, unlike the overlay's.
class Fonts {
 public:
  /// `scale` is the pixels to a unit of the slide.
  explicit Fonts(float scale);

  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] const ImFont& operator[](Size size) const { return *fonts_.at(size); }
  /// At which to draw a size.
  [[nodiscard]] float height(Size size) const { return narrowing_ * static_cast<float>(size); }
  [[nodiscard]] ImTextureID texture() const { return atlas_.TexID; }

 private:
  float scale_;
  float narrowing_;  // Dear ImGui's own font is wider than Roboto.
  ImFontAtlas atlas_;
  std::map<Size, const ImFont*> fonts_;
  demo::GlObject texture_;
};

}  // namespace spindrift::learn
