#include "engine/scene/spelling.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

#include "spindrift/error.hpp"

namespace spindrift {
namespace {

/// Letters to add to and drop from `word`. A wrong letter counts as both, so that "wind_speed" is
/// nearer to "wind" than to an unrelated name of its own length.
std::size_t edit_distance(std::string_view word, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char typed : word) {
    const int letter = typed == '_' ? '-' : std::tolower(typed);
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t cost = letter == name[i - 1] ? diagonal : std::min(row[i], row[i - 1]) + 1;
      diagonal = std::exchange(row[i], cost);
    }
  }
  return row.back();
}

}  // namespace

std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names) {
  // As a share of both lengths, or short names would always win.
  return *std::ranges::min_element(names, {}, [&](std::string_view name) {
    return static_cast<double>(edit_distance(word, name)) /
           static_cast<double>(word.size() + name.size());
  });
}

std::size_t require_choice(std::string_view setting, std::string_view word,
                           std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, word);
  if (found == names.end()) {
    throw Error(ErrorKind::invalid_input, fmt::format("{} cannot be {:?}.", setting, word),
                fmt::format("The nearest is \"{}\". Give one of: {}.", nearest_name(word, names),
                            fmt::join(names, ", ")));
  }
  return found - names.begin();
}

}  // namespace spindrift
