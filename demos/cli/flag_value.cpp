#include "demos/cli/flag_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

namespace spindrift::demo {
namespace {

/// Refuses the value unless all of its text is one number that the type can hold.
template <class Number>
Number parse(const FlagValue& value, std::string_view wanted) {
  std::string_view text = value.text();
  const auto first = text.find_first_not_of("+ ");
  text.remove_prefix(std::min(first, text.size()));
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw value.refusal(wanted);
  }
  return number;
}

}  // namespace

std::string describe(Range range, std::string_view unit) {
  return fmt::format("{} to {}{}{}", range.low, range.high, unit.empty() ? "" : " ", unit);
}

double FlagValue::number(Range range, std::string_view unit) const {
  const double number = any_number("a number from " + describe(range, unit));
  require_in_range(flag_, number, range, unit);
  return number;
}

int FlagValue::integer(Range range, std::string_view unit) const {
  const int number = parse<int>(*this, "a whole number from " + describe(range, unit));
  require_in_range(flag_, number, range, unit);
  return number;
}

double FlagValue::any_number(std::string_view wanted) const { return parse<double>(*this, wanted); }

std::uint64_t FlagValue::any_whole_number(std::string_view wanted) const {
  return parse<std::uint64_t>(*this, wanted);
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
