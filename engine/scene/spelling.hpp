#pragma once

#include <span>
#include <string>
#include <string_view>

namespace spindrift {

/// The name that the fewest slips of typing would have turned into `word`.
std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names);

/// The place of `word` in `names`. If it has none, throws an Error that starts with `setting`.
std::size_t require_choice(std::string_view setting, std::string_view word,
                           std::span<const std::string_view> names);

}  // namespace spindrift
