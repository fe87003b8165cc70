#include "spindrift/io/spectrum_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/io/buoy/foreign_format.hpp"
#include "engine/io/file_error.hpp"
#include "engine/io/text_file.hpp"

namespace spindrift::io {
namespace {

constexpr const char* layout =
    "The first row has a label and then directions in degrees, and each other row a frequency in "
    "Hz "
    "and then its densities in m^2/Hz/degree.";

/// A buoy's series of two terms has negative lobes of up to this many times its mean.
constexpr double deepest_lobe = 1.5;

/// Without blanks and quotes around them, and without empty ones at the end.
std::vector<std::string_view> cells_of(std::string_view line, char separator) {
  constexpr std::string_view padding = " \t\"\xC2\xA0";
  std::vector<std::string_view> cells;
  for (std::size_t first = 0, end = 0; first <= line.size(); first = end + 1) {
    end = first;
    for (bool quoted = false; end < line.size() && (quoted || line[end] != separator); ++end) {
      quoted = quoted != (line[end] == '"');
    }
    std::string_view cell = line.substr(first, end - first);
    cell.remove_prefix(std::min(cell.find_first_not_of(padding), cell.size()));
    cells.push_back(cell.substr(0, cell.find_last_not_of(padding) + 1));
  }
  while (!cells.empty() && cells.back().empty()) {
    cells.pop_back();
  }
  return cells;
}

/// No value in a spectrum needs a thousands separator, so a comma within a cell is a decimal one.
std::optional<double> value_of(std::string_view cell) {
  std::string text(cell.substr(cell.starts_with('+') ? 1 : 0));
  std::ranges::replace(text, ',', '.');
  return number_in<double>(text);
}

class TableParser {
 public:
  explicit TableParser(const std::filesystem::path& file) : file_(file) {}

  DirectionalSpectrum parse(std::string_view text) && {
    while (!text.empty()) {
      ++line_;
      const std::string_view line = next_line(text);
      if (line.starts_with('#')) {
        continue;
      }
      if (degrees_.empty()) {
        look_for_header(line);
      } else if (const std::vector<std::string_view> cells = cells_of(line, separator_);
                 !cells.empty()) {
        take_row(cells);
      }
    }
    if (static_cast<double>(rows_.size()) < limits::bands.low) {
      throw file_error(
          file_, degrees_.empty() ? "has no row of directions" : "has fewer than two frequencies",
          fmt::format("{} Give NDBC's files to --buoy.", layout));
    }
    DirectionalSpectrum table{.hertz = {}, .degrees = degrees_, .density = {}};
    table.degrees.resize(distinct_);
    for (const auto& [hertz, densities] : rows_) {
      table.hertz.push_back(hertz);
      table.density.insert(table.density.end(), densities.begin(), densities.end());
    }
    return table;
  }

 private:
  template <class... Parts>
  [[noreturn]] void refuse(const std::string& fix, fmt::format_string<Parts...> problem,
                           Parts&&... parts) const {
    throw line_error(file_, line_, fmt::format(problem, std::forward<Parts>(parts)...), fix);
  }

  [[nodiscard]] double number(std::string_view what, std::span<const std::string_view> cells,
                              std::size_t column, Range range) const {
    const std::optional<double> value = value_of(cells[column]);
    if (!value || !range.contains(*value)) {
      refuse(fmt::format("Give a number from {} to {}. {}", std::max(range.low, 0.0), range.high,
                         layout),
             "the {} in column {} cannot be {:?}", what, column + 1, cells[column].substr(0, 40));
    }
    return *value;
  }

  /// Lines before it, such as a title, have no number in their second cell.
  void look_for_header(std::string_view line) {
    for (const char separator : {';', '\t', ','}) {
      if (const std::vector<std::string_view> cells = cells_of(line, separator);
          cells.size() > 2 && value_of(cells[1])) {
        separator_ = separator;
        take_header(cells);
        return;
      }
    }
  }

  void take_header(std::span<const std::string_view> cells) {
    if (value_of(cells[0]).value_or(0) > 0) {
      refuse(layout, "the table starts with the number {}, and not with a label", cells[0]);
    }
    if (static_cast<double>(cells.size()) > limits::table_directions.high + 1) {
      refuse(fmt::format("Give at most {}.", limits::table_directions.high),
             "there are {} directions", cells.size() - 1);
    }
    for (std::size_t column = 1; column < cells.size(); ++column) {
      degrees_.push_back(number("direction", cells, column, limits::direction));
    }
    const auto [least, most] = std::ranges::minmax(degrees_);
    if (most - least < 2 * std::numbers::pi + 0.01) {
      refuse(layout, "the directions run only from {:g} to {:g}, as radians or frequencies do",
             least, most);
    }
    // Some tables close the circle by repeating their first column.
    const bool closed = std::abs(degrees_.back() - degrees_.front()) == 360;
    distinct_ = degrees_.size() - (closed ? 1 : 0);
  }

  void take_row(std::span<const std::string_view> cells) {
    if (cells.size() != degrees_.size() + 1) {
      refuse("Give a density for each direction, and 0 where there are no waves.",
             "there are {} densities for {} directions", cells.size() - 1, degrees_.size());
    }
    const double hertz = number("frequency", cells, 0, {0, limits::band_hertz.high});
    if (hertz > 0 && hertz < limits::band_hertz.low) {
      refuse(layout, "{} Hz is too low for a frequency", hertz);
    }
    std::vector<double> densities;
    for (std::size_t column = 1; column < cells.size(); ++column) {
      densities.push_back(number("density", cells, column,
                                 {-limits::band_density.high, limits::band_density.high}));
    }
    densities.resize(distinct_);
    remove_negative_lobes(densities);
    if (hertz == 0) {
      return;  // No wave has it.
    }
    if (static_cast<double>(rows_.size()) == limits::bands.high) {
      refuse("Give one record, with fewer.", "there are more than {} frequencies",
             limits::bands.high);
    }
    if (!rows_.emplace(hertz, std::move(densities)).second) {
      refuse("Give one record, with each frequency once.", "the frequency {} Hz is given again",
             hertz);
    }
  }

  /// The row keeps its sum.
  void remove_negative_lobes(std::vector<double>& densities) const {
    const double sum = std::accumulate(densities.begin(), densities.end(), 0.0);
    const auto lowest = std::ranges::min_element(densities);
    if (*lowest >= 0) {
      return;
    }
    if (*lowest < -deepest_lobe * sum / static_cast<double>(densities.size())) {
      refuse("A density is 0 or more; write 0 where a value is missing.",
             "the density in column {} is negative: {}", lowest - densities.begin() + 2, *lowest);
    }
    std::ranges::replace_if(densities, [](double density) { return density < 0; }, 0.0);
    const double scale = sum / std::accumulate(densities.begin(), densities.end(), 0.0);
    for (double& density : densities) {
      density *= scale;
    }
  }

  const std::filesystem::path& file_;
  std::size_t line_ = 0;
  char separator_ = ',';
  std::vector<double> degrees_;
  std::size_t distinct_ = 0;
  std::map<double, std::vector<double>> rows_;
};

}  // namespace

DirectionalSpectrum read_spectrum_table(const std::filesystem::path& file) {
  refuse_foreign_format(file);
  const auto table = std::make_shared<const DirectionalSpectrum>(
      TableParser(file).parse(read_text_file(file, largest_spectrum_table)));
  try {
    validate({.directional = table});
  } catch (const Error& error) {
    throw file_error(file, "is refused: " + error.cause().substr(0, error.cause().size() - 1),
                     error.fix());
  }
  return *table;
}

}  // namespace spindrift::io
