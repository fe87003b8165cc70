#include "spindrift/utc_minute.hpp"

#include <fmt/core.h>

#include <charconv>

#include "spindrift/range.hpp"

namespace spindrift {

namespace chrono = std::chrono;

std::optional<UtcMinute> make_minute(int year, int month, int day, int hour, int minute) {
  // The calendar's types keep only the low bits of what they are given.
  const bool fits = Range{1000, 9999}.contains(year) && Range{1, 12}.contains(month) &&
                    Range{1, 31}.contains(day) && Range{0, 23}.contains(hour) &&
                    Range{0, 59}.contains(minute);
  const chrono::year_month_day date = chrono::year(year) / month / day;
  if (!fits || !date.ok()) {
    return std::nullopt;
  }
  return chrono::sys_days(date) + chrono::hours(hour) + chrono::minutes(minute);
}

std::optional<UtcMinute> parse_minute(std::string_view text) {
  constexpr std::size_t length = 16;
  if (text.ends_with('Z')) {
    text.remove_suffix(1);
  }
  if (text.size() < length || (text.size() > length && text.substr(length) != ":00") ||
      text[4] != '-' || text[7] != '-' || (text[10] != 'T' && text[10] != ' ') || text[13] != ':') {
    return std::nullopt;
  }
  const auto field = [&](std::size_t start, std::size_t digits) {
    int number = -1;
    const char* end = &text[start] + digits;
    return std::from_chars(&text[start], end, number).ptr == end ? number : -1;
  };
  return make_minute(field(0, 4), field(5, 2), field(8, 2), field(11, 2), field(14, 2));
}

std::string to_string(UtcMinute time) {
  const auto midnight = chrono::floor<chrono::days>(time);
  const chrono::year_month_day date(midnight);
  const auto minutes = (time - midnight).count();
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     minutes / 60, minutes % 60);
}

}  // namespace spindrift
