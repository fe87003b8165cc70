#include "demos/cli/flag_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>

namespace spindrift::demo {
namespace {

/// Unset unless all of the text is one number that the type can hold.
template <class Number>
std::optional<Number> parse(std::string_view text) {
  const auto first = text.find_first_not_of("+ ");
  text.remove_prefix(std::min(first, text.size()));
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    return std::nullopt;
  }
  return number;
}

}  // namespace

std::string describe(Range range, std::string_view unit) {
  return fmt::format("{} to {}{}{}", range.low, range.high, unit.empty() ? "" : " ", unit);
}

double FlagValue::number(Range range, std::string_view unit) const {
  const std::optional<double> number = parse<double>(text_);
  if (!number) {
    throw refusal("a number from " + describe(range, unit));
  }
  require_in_range(flag_, *number, range, unit);
  return *number;
}

int FlagValue::integer(Range range, std::string_view unit) const {
  const std::optional<int> number = parse<int>(text_);
  if (!number) {
    throw refusal("a whole number from " + describe(range, unit));
  }
  require_in_range(flag_, *number, range, unit);
  return *number;
}

std::uint64_t FlagValue::unsigned_integer() const {
  const std::optional<std::uint64_t> number = parse<std::uint64_t>(text_);
  if (!number) {
    throw refusal(
        fmt::format("a whole number from 0 to {}", std::numeric_limits<std::uint64_t>::max()));
  }
  return *number;
}

std::filesystem::path FlagValue::path() const {
  if (text_.empty()) {
    throw refusal("a path");
  }
  return text_;
}

std::vector<FlagValue> FlagValue::split(char separator) const {
  std::vector<FlagValue> pieces;
  for (std::size_t start = 0; start <= text_.size();) {
    const std::size_t end = std::min(text_.find(separator, start), text_.size());
    pieces.emplace_back(flag_, text_.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

std::size_t FlagValue::index_in(const std::vector<std::string_view>& names) const {
  const auto found = std::ranges::find(names, text_);
  if (found == names.end()) {
    throw refusal(fmt::format("one of: {}", fmt::join(names, ", ")));
  }
  return found - names.begin();
}

Error FlagValue::refusal(std::string_view wanted) const {
  return {ErrorKind::invalid_input, fmt::format("{} cannot be {:?}.", flag_, text_),
          fmt::format("Give {}.", wanted)};
}

}  // namespace spindrift::demo
