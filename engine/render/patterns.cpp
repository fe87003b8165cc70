#include "engine/render/patterns.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/noise.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "engine/gl/transfer.hpp"
#include "fft/together.hpp"

namespace spindrift::render {
namespace {

using Field = std::vector<float>;

constexpr int lace_side = 512;
constexpr int weather_side = 256;
constexpr int billows_side = 64;

/// From 0 to 1, and the same with every standard library.
struct Uniform {
  std::mt19937 bits;
  float operator()() { return static_cast<float>(bits() >> 8) / (1 << 24); }
};

/// Worley's, with one random point a cell: the distance to the nearest over that to the next. It is
/// 1 on the cells' walls, and its lower contours are round. Each side of `size` is a power of two,
/// and the third may be 1.
Field cells(glm::ivec3 size, int count) {
  Uniform uniform{std::mt19937(count)};
  const float cell = static_cast<float>(size.x) / static_cast<float>(count);
  const glm::vec3 used(1, 1, size.z > 1 ? 1 : 0);
  const float reach = (size.z > 1 ? 1 : 1.4F) * cell;
  Field first(static_cast<std::size_t>(size.x) * size.y * size.z, reach * reach);
  Field second = first;
  for (int n = 0; n < count * count * (size.z > 1 ? count : 1); ++n) {
    const glm::vec3 corner(n % count, n / count % count, n / count / count);
    const glm::vec3 point = (corner + glm::vec3{uniform(), uniform(), uniform()}) * cell * used;
    const glm::ivec3 from(glm::ceil(point - reach * used));
    const glm::ivec3 to(glm::floor(point + reach * used));
    for (int z = from.z; z <= to.z; ++z) {
      for (int y = from.y; y <= to.y; ++y) {
        const int row = ((z & (size.z - 1)) * size.y + (y & (size.y - 1))) * size.x;
        for (int x = from.x; x <= to.x; ++x) {
          const int at = row + (x & (size.x - 1));
          const glm::vec3 away = glm::vec3(x, y, z) - point;
          const float square = glm::dot(away, away);
          second[at] = std::clamp(square, first[at], second[at]);
          first[at] = std::min(square, first[at]);
        }
      }
    }
  }
  std::ranges::transform(first, second, first.begin(),
                         [](float near, float next) { return std::sqrt(near / next); });
  return first;
}

Field perlin(int side, int count) {
  Field field(static_cast<std::size_t>(side) * side);
  const glm::vec2 period(static_cast<float>(count));
  for (int n = 0; n < side * side; ++n) {
    field[n] =
        glm::perlin(glm::vec2(n % side, n / side) * period / static_cast<float>(side), period);
  }
  return field;
}

struct Term {
  float weight;
  const Field& field;
};

/// A weighted sum, with each value replaced by the share of all values that lie under it.
Field blend(std::initializer_list<Term> terms) {
  Field sum(terms.begin()->field.size());
  for (const Term& term : terms) {
    for (std::size_t n = 0; n < sum.size(); ++n) {
      sum[n] += term.weight * term.field[n];
    }
  }
  constexpr int bins = 1024;
  const auto [low, high] = std::ranges::minmax(sum);
  Field under(bins + 2);
  for (float& value : sum) {
    value = (value - low) / (high - low) * bins;
    under[static_cast<int>(value) + 1] += 1 / static_cast<float>(sum.size());
  }
  std::partial_sum(under.begin(), under.end(), under.begin());
  for (float& value : sum) {
    const int bin = static_cast<int>(value);
    value = std::lerp(under[bin], under[bin + 1], value - static_cast<float>(bin));
  }
  return sum;
}

Field interleaved(std::initializer_list<Field> channels) {
  Field texels;
  texels.reserve(channels.size() * channels.begin()->size());
  for (std::size_t n = 0; n < channels.begin()->size(); ++n) {
    for (const Field& channel : channels) {
      texels.push_back(channel[n]);
    }
  }
  return texels;
}

Resource upload(const Gl& gl, TextureShape shape, GLenum channels, const Field& texels) {
  shape.wrap = GL_REPEAT;
  Resource texture = make_texture(gl, shape);
  const gl::PlainPixelStore plain(*gl, gl::Transfer::to_gl);
  if (shape.target == GL_TEXTURE_3D) {
    gl->TextureSubImage3D(texture.get(), 0, 0, 0, 0, shape.size.x, shape.size.y, shape.depth,
                          channels, GL_FLOAT, texels.data());
  } else {
    gl->TextureSubImage2D(texture.get(), 0, 0, 0, shape.size.x, shape.size.y, channels, GL_FLOAT,
                          texels.data());
    gl->GenerateTextureMipmap(texture.get());
  }
  return texture;
}

Field make_lace() {
  constexpr glm::ivec3 size(lace_side, lace_side, 1);
  const Field large = cells(size, 9);
  const Field middle = cells(size, 21);
  const Field small = cells(size, 47);
  const Field fine = cells(size, 109);
  const auto white = [&](unsigned seed) {
    Field field(large.size());
    std::ranges::generate(field, Uniform{std::mt19937(seed)});
    return field;
  };
  const Field patches = perlin(size.x, 7);
  return interleaved(
      {blend({{1, large}, {0.75F, middle}, {0.5F, small}, {0.3F, fine}, {0.5F, patches}}),
       blend({{-1, perlin(size.x, 13)}, {0.45F, perlin(size.x, 37)}}), white(1), white(2)});
}

Field make_weather() {
  constexpr int side = weather_side;
  const Field regions = perlin(side, 4);
  const Field banks = perlin(side, 9);
  const Field heaps = perlin(side, 19);
  const Field edges = perlin(side, 41);
  const Field rags = perlin(side, 83);
  return interleaved(
      {blend({{0.6F, regions}, {0.8F, banks}, {1, heaps}, {0.55F, edges}, {0.2F, rags}}),
       blend({{-1, regions}, {0.7F, banks}, {-0.4F, heaps}, {0.25F, edges}, {-0.15F, rags}})});
}

Field make_billows() {
  constexpr glm::ivec3 size(billows_side);
  return blend({{-1, cells(size, 4)}, {-0.5F, cells(size, 9)}, {-0.25F, cells(size, 19)}});
}

}  // namespace

Patterns::Texels Patterns::generate() {
  return fft::made_together<Texels>(make_lace, make_weather, make_billows);
}

Patterns::Patterns(const Gl& gl, const Texels& texels)
    : lace(upload(
          gl,
          {.format = GL_RGBA8, .size = glm::ivec2(lace_side), .mipmaps = true, .anisotropic = true},
          GL_RGBA, texels.lace)),
      weather(upload(gl, {.format = GL_RG16, .size = glm::ivec2(weather_side), .mipmaps = true},
                     GL_RG, texels.weather)),
      billows(upload(gl, {GL_R8, glm::ivec2(billows_side), GL_TEXTURE_3D, billows_side}, GL_RED,
                     texels.billows)) {}

}  // namespace spindrift::render
