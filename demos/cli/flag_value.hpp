#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "spindrift/error.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift::demo {

/// "0 to 150 m/s", for help and messages.
std::string describe(Range range, std::string_view unit = {});

/// The text that was given for a flag. Each way to read it throws an Error of kind invalid_input
/// that names the flag and what it takes.
class FlagValue {
 public:
  FlagValue(std::string flag, std::string text) : flag_(std::move(flag)), text_(std::move(text)) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] double number(Range range, std::string_view unit = {}) const;
  [[nodiscard]] int integer(Range range, std::string_view unit = {}) const;
  /// For a caller that checks the range. `wanted` is as in refusal().
  [[nodiscard]] double any_number(std::string_view wanted) const;
  [[nodiscard]] std::uint64_t any_whole_number(std::string_view wanted) const;
  [[nodiscard]] std::filesystem::path path() const;
  /// The pieces between separators, as values of the same flag.
  [[nodiscard]] std::vector<FlagValue> split(char separator) const;

  /// The one of `choices` whose to_string() this is.
  template <class Choice>
  [[nodiscard]] Choice choice(std::initializer_list<Choice> choices) const {
    std::vector<std::string_view> names;
    for (const Choice candidate : choices) {
      names.push_back(to_string(candidate));
    }
    return choices.begin()[index_in(names)];
  }
  [[nodiscard]] std::size_t index_in(const std::vector<std::string_view>& names) const;

  /// `wanted` completes "Give ...".
  [[nodiscard]] Error refusal(std::string_view wanted) const;

 private:
  std::string flag_;
  std::string text_;
};

}  // namespace spindrift::demo
