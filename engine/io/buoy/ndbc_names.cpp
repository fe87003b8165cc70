#include "engine/io/buoy/ndbc_names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

#include "engine/io/file_error.hpp"

namespace spindrift::io {
namespace {

namespace fs = std::filesystem;

// In the order of Quantity.
constexpr std::array<std::string_view, 5> suffixes{".data_spec", ".swdir", ".swdir2", ".swr1",
                                                   ".swr2"};
constexpr std::string_view letters = "wdijk";

bool is_digit(unsigned char letter) { return std::isdigit(letter) != 0; }
bool is_alphanumeric(unsigned char letter) { return std::isalnum(letter) != 0; }

std::string in_case(std::string_view text, bool upper) {
  std::string result(text);
  for (char& letter : result) {
    const auto code = static_cast<unsigned char>(letter);
    letter = static_cast<char>(upper ? std::toupper(code) : std::tolower(code));
  }
  return result;
}

bool is_there(const fs::path& file) {
  std::error_code ignored;
  return exists(file, ignored);
}

/// The part of a name that tells the quantity.
struct Mark {
  Quantity quantity;
  std::size_t start;
  std::size_t length;
  bool certain = true;  ///< Otherwise it may be part of a word, as in record2021.txt.
};

std::optional<Mark> find_mark(const fs::path& file) {
  const std::string lower = in_case(file.filename().string(), false);
  const std::string_view name = lower;
  // Backwards, since .swdir2 starts as .swdir does. A browser may have added .txt.
  for (std::size_t i = suffixes.size(); i-- > 0;) {
    if (const std::size_t start = name.rfind(suffixes[i]); start != std::string_view::npos) {
      return Mark{static_cast<Quantity>(i), start, suffixes[i].size()};
    }
  }
  // A station's five letters, then the mark, and then no word: the year follows, after a "b" in the
  // second file of a year whose bands changed. Most stations end in a digit.
  constexpr std::size_t station = 5;
  std::optional<Mark> after_letter;
  for (std::size_t start = station; start < name.size(); ++start) {
    const std::size_t letter = letters.find(name[start]);
    if (letter == std::string_view::npos ||
        !std::ranges::all_of(name.substr(start - station, station), is_alphanumeric)) {
      continue;
    }
    const std::string_view rest = name.substr(start + 1);
    const std::string_view year = rest.substr(rest.starts_with('b') ? 1 : 0);
    const bool dated = !year.empty() && is_digit(year[0]);
    const bool ends_word = year.empty() || !is_alphanumeric(year[0]);
    if (is_digit(name[start - 1]) && (dated || ends_word)) {
      return Mark{static_cast<Quantity>(letter), start, 1};
    }
    if (dated || (ends_word && !after_letter)) {
      after_letter = Mark{static_cast<Quantity>(letter), start, 1, false};
    }
  }
  return after_letter;
}

/// The same for names that differ only in case and in being gzipped.
std::string plain_name(const fs::path& file) {
  const fs::path name = in_case(file.filename().string(), false);
  return (name.extension() == ".gz" ? name.stem() : name).string();
}

/// The file beside `file` that holds another quantity of the same records, whether it exists or
/// not.
fs::path companion(const fs::path& file, const Mark& mark, Quantity quantity) {
  std::string name = file.filename().string();
  const auto index = static_cast<std::size_t>(quantity);
  const std::string old = name.substr(mark.start, mark.length);
  name.replace(mark.start, mark.length,
               in_case(mark.length == 1 ? letters.substr(index, 1) : suffixes.at(index),
                       old == in_case(old, true)));
  fs::path alike = file.parent_path() / name;
  if (is_there(alike)) {
    return alike;
  }
  const std::string wanted = plain_name(alike);
  std::error_code ignored;
  for (const fs::path& other : fs::directory_iterator(absolute(file).parent_path(), ignored)) {
    if (plain_name(other) == wanted) {
      return file.parent_path() / other.filename();
    }
  }
  return alike;
}

std::optional<DirectionFiles> direction_files_beside(const fs::path& file) {
  const std::optional<Mark> mark = find_mark(file);
  if (!mark) {
    return std::nullopt;
  }
  if (mark->quantity != Quantity::density) {
    const fs::path densities = companion(file, *mark, Quantity::density);
    if (!mark->certain && !is_there(densities)) {
      return std::nullopt;
    }
    throw file_error(file, "is named as a file of directions",
                     fmt::format("Give the density file, \"{}\"; the others are found beside it.",
                                 densities.string()));
  }
  DirectionFiles files;
  std::ranges::transform(direction_quantities, files.begin(),
                         [&](Quantity quantity) { return companion(file, *mark, quantity); });
  return files;
}

}  // namespace

std::optional<DirectionFiles> find_direction_files(const fs::path& density_file) {
  constexpr int most_links = 40;
  std::optional<DirectionFiles> first_named;
  fs::path file = density_file;
  std::error_code no_link;
  // Link by link, since the name that tells may be any on the way.
  for (int links = 0; links <= most_links && !no_link; ++links) {
    std::optional<DirectionFiles> files = direction_files_beside(file);
    if (files && std::ranges::any_of(*files, is_there)) {
      return files;
    }
    if (!first_named) {
      first_named = std::move(files);
    }
    file = file.parent_path() / fs::read_symlink(file, no_link);
  }
  return first_named;
}

}  // namespace spindrift::io
