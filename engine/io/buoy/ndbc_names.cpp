#include "engine/io/buoy/ndbc_names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

namespace spindrift::io {
namespace {

namespace fs = std::filesystem;

// In the order of Quantity.
constexpr std::array<std::string_view, 5> suffixes{".data_spec", ".swdir", ".swdir2", ".swr1",
                                                   ".swr2"};
constexpr std::string_view letters = "wdijk";

bool is_digit(unsigned char letter) { return std::isdigit(letter) != 0; }
bool is_alphanumeric(unsigned char letter) { return std::isalnum(letter) != 0; }

/// The part of a name that tells the quantity.
struct Mark {
  Quantity quantity;
  std::size_t start;
  std::size_t length;
};

std::optional<Mark> find_mark(std::string_view name) {
  // Backwards, since .swdir2 starts as .swdir does. A browser may have added .txt.
  for (std::size_t i = suffixes.size(); i-- > 0;) {
    if (const std::size_t start = name.rfind(suffixes[i]); start != std::string_view::npos) {
      return Mark{static_cast<Quantity>(i), start, suffixes[i].size()};
    }
  }
  // A station's five letters, which end in a digit, then the mark, and then no word: the year
  // follows, after a "b" in the second file of a year whose bands changed.
  constexpr std::size_t station = 5;
  for (std::size_t start = station; start < name.size(); ++start) {
    const std::size_t letter = letters.find(name[start]);
    const std::string_view rest = name.substr(start + 1);
    const std::string_view year = rest.substr(rest.starts_with('b') ? 1 : 0);
    if (letter != std::string_view::npos && is_digit(name[start - 1]) &&
        std::ranges::all_of(name.substr(start - station, station), is_alphanumeric) &&
        (year.empty() || is_digit(year[0]) || !is_alphanumeric(year[0]))) {
      return Mark{static_cast<Quantity>(letter), start, 1};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Quantity> quantity_by_name(const fs::path& file) {
  const std::optional<Mark> mark = find_mark(file.filename().string());
  return mark ? std::optional(mark->quantity) : std::nullopt;
}

fs::path companion(const fs::path& file, Quantity quantity) {
  std::string name = file.filename().string();
  if (const std::optional<Mark> mark = find_mark(name)) {
    const auto index = static_cast<std::size_t>(quantity);
    name.replace(mark->start, mark->length,
                 mark->length == 1 ? letters.substr(index, 1) : suffixes.at(index));
  }
  const fs::path alike = file.parent_path() / name;
  const fs::path other =
      file.parent_path() / (name.ends_with(".gz") ? alike.stem().string() : name + ".gz");
  std::error_code ignored;
  return !exists(alike, ignored) && exists(other, ignored) ? other : alike;
}

}  // namespace spindrift::io
