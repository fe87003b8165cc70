#include "demos/learn/slide/fonts.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "demos/learn/slide/texture.hpp"

namespace spindrift::demo {
std::string_view font_file();  // Embedded by the build. Empty if it found none.
}

namespace spindrift::learn {

Fonts::Fonts(float scale)
    : scale_(scale), narrowing_(demo::font_file().empty() ? 0.8F : 1), texture_(no_texture()) {
  constexpr ImWchar minus = 0x2212;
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

}  // namespace spindrift::learn
