#include "demos/filter/samples.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <cstdint>
#include <cstring>
#include <numbers>

#include "spindrift/error.hpp"

namespace spindrift::demo {
namespace {

using Point = glm::vec2;  // In pixels, from the top left corner.
using Light = glm::vec3;

constexpr int width = 960;
constexpr int height = 600;
constexpr float pi = std::numbers::pi_v<float>;
constexpr Point stripe_frequency{0.11F, 0.064F};

/// Each pixel is the mean of four points, which smooths edges.
template <Light (*light_at)(Point)>
io::Image paint() {
  io::Image image{width, height, {Number::float32, 3}};
  image.bytes.resize(sizeof(Light) * width * height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      Light mean(0);
      for (const Point offset : {Point(3, 1), Point(7, 3), Point(1, 5), Point(5, 7)}) {
        mean += light_at(Point(x, y) + offset / 8.0F) / 4.0F;
      }
      std::memcpy(&image.bytes[sizeof(Light) * (y * width + x)], &mean, sizeof(Light));
    }
  }
  return image;
}

/// From 0 to 1, and the same throughout each unit square.
float noise(float x, float y) {
  auto bits = static_cast<std::uint32_t>(static_cast<int>(std::floor(x)) * 7919 +
                                         static_cast<int>(std::floor(y)) * 104'729 + 1);
  for (int round = 0; round < 3; ++round) {
    bits = (bits ^ (bits >> 15)) * 2'654'435'761U;
  }
  return static_cast<float>(bits >> 8) / 0x1p24F;
}

/// Rings whose frequency grows evenly, to 0.4 cycles a pixel at the corners.
Light zone_plate(Point at) {
  const Point centre = Point(width, height) / 2.0F;
  const float radius = glm::distance(at, centre);
  return Light(0.5F + 0.5F * std::cos(pi * 0.4F * radius * radius / glm::length(centre)));
}

/// `at` counts the dots of letters that are 5 by 7, with a dot between them.
bool in_word(Point at) {
  // A row is five bits, of which the highest is on the left.
  constexpr std::uint8_t letters[][7] = {
      {15, 16, 16, 14, 1, 1, 30},   {30, 17, 17, 30, 16, 16, 16}, {14, 4, 4, 4, 4, 4, 14},
      {17, 25, 25, 21, 19, 19, 17}, {30, 17, 17, 17, 17, 17, 30}, {30, 17, 17, 30, 20, 18, 17},
      {14, 4, 4, 4, 4, 4, 14},      {31, 16, 16, 30, 16, 16, 16}, {31, 4, 4, 4, 4, 4, 4}};
  if (at.x < 0 || at.y < 0 || at.x >= 6 * std::size(letters) || at.y >= 7) {
    return false;
  }
  const glm::ivec2 dot(at);
  return (letters[dot.x / 6][dot.y] << 1 >> (5 - dot.x % 6) & 1) != 0;
}

Light chart(Point at) {
  constexpr Light paper(0.75F, 0.73F, 0.68F);
  constexpr Light ink(0.02F, 0.03F, 0.05F);
  float top = 44;
  for (const float dot : {9.0F, 6.0F, 4.0F, 3.0F, 2.0F, 1.0F}) {
    if (in_word({glm::mod(at.x - 40, 60 * dot) / dot, (at.y - top) / dot}) &&
        at.x < 40 + 60 * dot * std::floor(9 / dot) && at.x > 40) {
      return ink;
    }
    top += 9 * dot + 14;
  }
  if (const Point star = at - Point(750, 195); glm::length(star) < 165) {
    return std::sin(36 * std::atan2(star.y, star.x)) > 0 ? ink : paper;
  }
  const float along = (at.x - 40) / 880;
  if (along > 0 && along < 1 && at.y > 385 && at.y < 465) {
    return std::sin(2 * pi * 8 * std::exp(3 * along)) > 0 ? ink : paper;
  }
  if (along > 0 && along < 1 && at.y > 485 && at.y < 565 && glm::fract(10 * along) < 0.92F) {
    const Light hue = glm::cos(2 * pi * (std::floor(10 * along) / 10 - Light(0, 1, 2) / 3.0F));
    return 0.02F + 0.2F * (1.0F + hue) * (1.0F + hue);
  }
  return paper;
}

Light hills(Point at) {
  Light light = glm::mix(Light(0.08F, 0.2F, 0.5F), Light(0.85F, 0.5F, 0.22F),
                         glm::smoothstep(0.0F, 340.0F, at.y));
  if (glm::distance(at, Point(620, 215)) < 52) {
    light = {0.85F, 0.8F, 0.55F};
  }
  for (int range = 0; range < 4; ++range) {
    const auto near = static_cast<float>(range);
    float ridge = 290 + 72 * near;
    for (const float wave : {170.0F, 67.0F, 29.0F, 11.0F}) {
      ridge += 0.2F * wave * std::sin(at.x / wave + 40 * noise(near, wave));
    }
    if (at.y > ridge) {
      light = glm::mix(Light(0.3F, 0.2F, 0.3F), Light(0, 0.02F, 0.03F), std::sqrt(near / 3));
    }
  }
  return light;
}

/// As from a scanner with interference.
Light stripes(Point at) {
  return hills(at) + 0.07F * (1 + std::cos(2 * pi * glm::dot(stripe_frequency, at)));
}

Light skyline(Point at) {
  Light light = glm::mix(Light(0.002F, 0.004F, 0.02F), Light(0.07F, 0.035F, 0.08F),
                         std::pow(at.y / 440, 3.0F));
  for (const float row : {1.0F, 2.0F}) {
    const float house = std::floor(at.x / (36 + 18 * row));
    if (at.y < 130 + 90 * row + 130 * noise(house, row)) {
      continue;
    }
    const Point window = at / Point(9, 12);
    const Point within = glm::fract(window);
    const float chance = noise(window.x, window.y + 100 * row);
    const bool lit = chance > 0.72F && glm::min(within.x, within.y) > 0.5F;
    light = lit ? glm::mix(Light(1, 0.55F, 0.18F), Light(0.5F, 0.75F, 1), noise(house, 9)) *
                      (chance - 0.68F) * 2.0F * row
                : Light(0.008F, 0.009F, 0.022F) / (row * row);
  }
  return light;
}

/// Its lamps are up to 200 times as bright as white, which is what bloom and lens blur show.
Light night(Point at) {
  constexpr float shore = 440;
  constexpr Light bulbs[] = {
      {1, 0.2F, 0.01F}, {0.01F, 0.12F, 1}, {1, 0.01F, 0.01F}, {0.02F, 0.6F, 0.04F}};
  const float bulb = std::floor(at.x / 80);
  const float across = 80 * bulb + 40;
  const auto wire = [](float x) { return 170 - 0.0005F * (x - 520) * (x - 520); };
  if (glm::distance(at, {across, wire(across) + 4}) < 2.5F) {
    return 200.0F * bulbs[static_cast<int>(bulb) % std::size(bulbs)];
  }
  if (glm::distance(at, {across + 30 * (noise(bulb, 5) - 0.5F), shore - 8}) < 1.8F) {
    return {120, 85, 45};
  }
  if (std::abs(at.y - wire(at.x)) < 0.6F) {
    return Light(0.015F);
  }
  if (at.y < shore) {
    return skyline(at);
  }
  const float depth = at.y - shore;
  const float ripple = (noise(at.x / 60, at.y / 2) - 0.5F) * (4 + depth / 6);
  return 0.35F * skyline({at.x + ripple, shore - 1.6F * depth}) + Light(0.001F, 0.003F, 0.008F);
}

}  // namespace

std::span<const Sample> samples() {
  static const Sample all[] = {
      {"sample:night", paint<night>, {Bloom{0.3}, LensBlur{7}}},
      {"sample:chart", paint<chart>, {MotionBlur{20, 30}}},
      {"sample:stripes", paint<stripes>, {Notch{stripe_frequency.x, stripe_frequency.y, 0.015}}},
      {"sample:zone-plate", paint<zone_plate>, {Lowpass{0.1, 4}}},
      {"sample:ocean", nullptr, {LensBlur{4}}}};
  return all;
}

const Sample* find_sample(const std::filesystem::path& name) {
  if (!name.string().starts_with(sample_prefix)) {
    return nullptr;
  }
  std::string known;
  for (const Sample& sample : samples()) {
    if (name == sample.name) {
      return &sample;
    }
    known += (known.empty() ? "" : ", ") + std::string(sample.name);
  }
  throw Error(ErrorKind::invalid_input, "There is no \"" + name.string() + "\".",
              "Give one of: " + known + ".");
}

io::Image open_picture(const std::filesystem::path& name, bool raw) {
  const Sample* sample = find_sample(name);
  if (sample == nullptr) {
    return io::read_image(name, raw);
  }
  if (sample->make == nullptr) {
    throw Error(ErrorKind::invalid_input, name.string() + " moves, so it needs the view.",
                "Leave OUT out, and save a frame from the window.");
  }
  return sample->make();
}

}  // namespace spindrift::demo
