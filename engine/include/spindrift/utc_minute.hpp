#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "spindrift/error.hpp"

namespace spindrift {

/// The time of a buoy's record.
using UtcMinute = std::chrono::sys_time<std::chrono::minutes>;

/// Unset unless the calendar has that minute, in a year of four digits.
std::optional<UtcMinute> make_minute(int year, int month, int day, int hour, int minute);

/// Unset unless the text is like "2020-06-08T03:50". A space may stand for the T, and ":00" and "Z"
/// may follow.
std::optional<UtcMinute> parse_minute(std::string_view text);

/// Like "2020-06-08T03:50".
std::string to_string(UtcMinute time);

}  // namespace spindrift
