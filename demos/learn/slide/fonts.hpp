#pragma once

#include <imgui.h>

#include <map>

#include "demos/learn/slide/texture.hpp"

namespace spindrift::learn {

/// A line's height, in the slide's units.
enum class Size { tiny = 15, small = 18, body = 22, title = 34 };

/// The lessons' letters. They follow the window's size, unlike the overlay's.
class Fonts {
 public:
  /// `scale` is the pixels to a unit of the slide.
  explicit Fonts(float scale);

  [[nodiscard]] float scale() const { return scale_; }
  /// Within Dear ImGui's frame.
  [[nodiscard]] ImFont& operator[](Size size) const;
  /// At which to draw a size.
  [[nodiscard]] float height(Size size) const { return narrowing_ * static_cast<float>(size); }
  /// Lengths are in screen units, of which `zoom` make a unit of the slide.
  void write(ImDrawList& list, Size size, float zoom, ImVec2 corner, ImU32 colour, const char* text,
             float wrap) const;

 private:
  float scale_;
  float narrowing_;  // Dear ImGui's own font is wider than Roboto.
#if IMGUI_VERSION_NUM < 19200
  ImFontAtlas atlas_;
  std::map<Size, ImFont*> fonts_;
  demo::GlObject texture_ = no_texture();
#endif
};

}  // namespace spindrift::learn
