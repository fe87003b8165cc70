#include "engine/io/image/icc.hpp"

#include <algorithm>

#include "engine/io/image/big_endian.hpp"

// The layout is that of the specification ICC.1, sections 7 and 10.

namespace spindrift::io {
namespace {

constexpr std::size_t tag_table = 132;
constexpr std::size_t tag_entry = 12;
constexpr std::size_t largest_profile = 8'000'000;  // What libpng reads; a JPEG holds twice that.

/// Empty or short past the end.
std::string_view part(std::string_view bytes, std::size_t at, std::size_t count) {
  return bytes.substr(std::min(at, bytes.size()), count);
}

std::size_t number(std::string_view bytes, std::size_t at, std::size_t count = 4) {
  return big_endian(part(bytes, at, count));
}

std::size_t table_end(std::string_view profile) {
  return tag_table + (tag_entry * number(profile, tag_table - 4));
}

std::optional<float> curve_gamma(std::string_view curve) {
  if (curve.starts_with("curv") && number(curve, 8) <= 1) {
    return number(curve, 8) == 0 ? 1 : static_cast<float>(number(curve, 12, 2)) / 0x1p8F;
  }
  if (curve.starts_with("para") && number(curve, 8, 2) == 0) {
    return static_cast<float>(number(curve, 12)) / 0x1p16F;
  }
  return std::nullopt;
}

}  // namespace

bool profile_describes(std::string_view profile, int colours) {
  if (number(profile, 0) != profile.size() || profile.size() > largest_profile ||
      table_end(profile) > profile.size()) {
    return false;
  }
  for (std::size_t at = tag_table; at < table_end(profile); at += tag_entry) {
    if (number(profile, at + 4) + number(profile, at + 8) > profile.size()) {
      return false;
    }
  }
  return part(profile, 36, 4) == "acsp" && part(profile, 16, 4) == (colours == 1 ? "GRAY" : "RGB ");
}

std::optional<float> profile_gamma(std::string_view profile) {
  const std::size_t end = std::min(table_end(profile), profile.size());
  for (std::size_t at = tag_table; at < end; at += tag_entry) {
    if (const std::string_view name = part(profile, at, 4); name == "gTRC" || name == "kTRC") {
      return curve_gamma(part(profile, number(profile, at + 4), number(profile, at + 8)));
    }
  }
  return std::nullopt;
}

}  // namespace spindrift::io
