#include "demos/learn/slide/fonts.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace spindrift::demo {
std::string_view font_file();  // Embedded by the build. Empty if it found none.
}

namespace spindrift::learn {
namespace {

constexpr ImWchar minus = 0x2212;

float narrowing() { return demo::font_file().empty() ? 0.8F : 1; }

}  // namespace

#if IMGUI_VERSION_NUM >= 19200

// Dear ImGui makes the overlay's font at whatever size is drawn.

Fonts::Fonts(float scale) : scale_(scale), narrowing_(narrowing()) {}

ImFont& Fonts::operator[](Size /*size*/) const {
  ImFont& font = *ImGui::GetFont();
  if (!font.IsGlyphInFont(minus)) {
    font.AddRemapChar(minus, '-');
  }
  return font;
}

void Fonts::write(ImDrawList& list, Size size, float zoom, ImVec2 corner, ImU32 colour,
                  const char* text, float wrap) const {
  list.AddText(&(*this)[size], zoom * height(size), corner, colour, text, nullptr, wrap);
}

#else

// A font has one size, so the lessons need an atlas of their own.

Fonts::Fonts(float scale) : scale_(scale), narrowing_(narrowing()) {
  static constexpr std::array<ImWchar, 5> glyphs{0x20, 0xFF, minus, minus, 0};
  const std::string_view file = demo::font_file();
  for (const Size size : {Size::tiny, Size::small, Size::body, Size::title}) {
    ImFontConfig config;
    config.SizePixels = height(size) * std::clamp(scale, 0.25F, 4.0F);
    config.FontDataOwnedByAtlas = file.empty();
    config.RasterizerMultiply = 1.15F;
    fonts_[size] = file.empty() ? atlas_.AddFontDefault(&config)
                                : atlas_.AddFontFromMemoryTTF(
                                      const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                      config.SizePixels, &config, glyphs.data());
  }
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  atlas_.GetTexDataAsRGBA32(&pixels, &width, &height);
  for (ImFont* font : atlas_.Fonts) {
    if (font->FindGlyphNoFallback(minus) == nullptr) {
      font->AddRemapChar(minus, '-');
    }
  }
  texture_ = make_texture(width, height, pixels);
  atlas_.SetTexID(id_of(texture_));
}

ImFont& Fonts::operator[](Size size) const { return *fonts_.at(size); }

void Fonts::write(ImDrawList& list, Size size, float zoom, ImVec2 corner, ImU32 colour,
                  const char* text, float wrap) const {
  list.PushTextureID(id_of(texture_));
  list.AddText(&(*this)[size], zoom * height(size), corner, colour, text, nullptr, wrap);
  list.PopTextureID();
}

#endif

}  // namespace spindrift::learn
