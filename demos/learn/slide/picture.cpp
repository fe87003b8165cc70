#include "demos/learn/slide/picture.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "demos/filter/filter_image.hpp"
#include "demos/filter/samples.hpp"
#include "engine/overlay/palette.hpp"

namespace spindrift::learn {
namespace {

std::size_t side_of(std::size_t cells) { return std::lround(std::sqrt(cells)); }

/// Of the 512 x 512 pixels from `corner` on.
Greys greys_of(const io::Image& image, glm::ivec2 corner, int side) {
  constexpr int crop = 512;
  const int step = crop / side;
  Greys greys(side * side);
  for (int y = 0; y < crop; ++y) {
    for (int x = 0; x < crop; ++x) {
      float light[3];
      const int pixel = (corner.y + y) * image.width + corner.x + x;
      std::memcpy(light, &image.bytes.at(sizeof(light) * pixel), sizeof(light));
      const float grey = std::sqrt(std::clamp((light[0] + light[1] + light[2]) / 3, 0.0F, 1.0F));
      greys[y / step * side + x / step] += grey / static_cast<float>(step * step);
    }
  }
  return greys;
}

}  // namespace

Colour shade(Shades shades, double share) {
  if (shades == Shades::grey) {
    const auto grey = static_cast<int>(255 * std::clamp(share, 0.0, 1.0));
    return IM_COL32(grey, grey, grey, 255);
  }
  return overlay::colour_at(
      shades == Shades::rising ? overlay::rising_palette : overlay::signed_palette, share);
}

void Picture::set(std::span<const float> values, Shades shades, Range range) {
  std::vector<Colour> pixels(values.size());
  std::ranges::transform(values, pixels.begin(), [&](float value) {
    return shade(shades, (value - range.low) / (range.high - range.low));
  });
  const auto side = static_cast<int>(side_of(values.size()));
  texture_ = make_texture(side, side, pixels.data());
}

Box Picture::draw(Slide& slide, const Box& room) const {
  slide.image(room.square(), id_of(texture_));
  return room.square();
}

Greys chart_greys(int side) {
  return greys_of(demo::open_picture("sample:chart", false), {448, 12}, side);
}

Greys hills_greys(const Device& device, int side) {
  const demo::Sample& striped = *demo::find_sample("sample:stripes");
  const io::Image source = striped.make();
  io::Image clean = source;
  demo::filter_image(device, source, clean, {striped.suggested});
  return greys_of(clean, {260, 44}, side);
}

Values transformed(const Device& device, Direction direction, Values values) {
  const std::size_t side = side_of(values.size());
  ComplexPlan<float>(device, direction, {.shape = {side, side}}).run_in_place(std::span(values));
  return values;
}

Greys real_parts(const Values& values) {
  Greys parts(values.size());
  std::ranges::transform(values, parts.begin(), [](Value value) { return value.real(); });
  return parts;
}

Greys log_magnitudes(const Values& values) {
  Greys logs(values.size());
  std::ranges::transform(values, logs.begin(),
                         [](Value value) { return std::log10(std::norm(value) + 1e-20F) / 2; });
  return logs;
}

Greys centred(const Greys& values) {
  const std::size_t side = side_of(values.size());
  Greys moved(values.size());
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    moved[(cell / side + side / 2) % side * side + (cell + side / 2) % side] = values[cell];
  }
  return moved;
}

}  // namespace spindrift::learn
