#include "engine/io/buoy/ndbc_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engine/io/text_file.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift::io {
namespace {

constexpr std::size_t longest_line = 1 << 16;
constexpr const char* mend = "Mend or remove that line, or fetch the file again.";
constexpr const char* give_densities =
    "Give NDBC's file of spectral densities, such as 41010.data_spec or 41010w2019.txt.gz. "
    "A CSV table of frequencies and directions goes to --wave-spectrum.";

/// The last two make a no-break space, as in a table that was copied from a web page.
bool is_blank(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\xC2' || letter == '\xA0';
}

/// Each line is a header, a comment, or a record. A realtime record has pairs like "0.21 (0.068)";
/// a historical one takes its frequencies from the header above it, so years may be joined.
class Parser {
 public:
  Parser(Quantity quantity, const std::filesystem::path& file) : quantity_(quantity), file_(file) {}

  NdbcTable parse(std::string_view text) && {
    while (!text.empty()) {
      const char* const end = text.data() + text.size();
      const std::string_view line = next_line(text);
      unfinished_ = line.data() + line.size() == end;
      ++line_;
      take_line(line);
    }
    std::ranges::sort(table_.rows, {},
                      [](const auto& row) { return std::pair(row.time, row.first); });
    return std::move(table_);
  }

 private:
  template <class... Parts>
  [[noreturn]] void refuse(const char* fix, fmt::format_string<Parts...> problem,
                           Parts&&... parts) const {
    throw line_error(file_, line_, fmt::format(problem, std::forward<Parts>(parts)...), fix);
  }

  void split(std::string_view line) {
    words_.clear();
    for (const char* at = line.begin(); at != line.end();) {
      const char* start = std::find_if_not(at, line.end(), is_blank);
      at = std::find_if(start, line.end(), is_blank);
      if (at != start) {
        words_.emplace_back(start, at);
      }
    }
  }

  void take_line(std::string_view line) {
    if (line.size() > longest_line) {
      refuse(give_densities, "it is longer than {} letters", longest_line);
    }
    split(line);
    if (words_.empty()) {
      return;
    }
    const std::size_t width = words_.back().end() - line.begin();
    if (const std::string_view first = words_[0].substr(words_[0].starts_with('#') ? 1 : 0);
        first == "YY" || first == "YYYY") {
      take_header();
      columns_width_ = width;
    } else if (words_[0].starts_with('#')) {
      return;
    } else if (historical_) {
      take_historical_record(width);
    } else if (header_seen_ || line.find('(') != std::string_view::npos) {
      take_realtime_record();
    } else {
      refuse(give_densities, "{:?} starts neither a record nor a header like \"#YY MM DD hh\"",
             words_[0].substr(0, 20));
    }
  }

  void take_header() {
    header_seen_ = true;
    date_words_ = words_.size() > 4 && words_[4] == "mm" ? 5 : 4;
    const std::string_view first = words_.size() > date_words_ ? words_[date_words_] : "";
    historical_ = number_in<double>(first).has_value();
    if (historical_) {
      hertz_.clear();
      for (const std::string_view word : std::span(words_).subspan(date_words_)) {
        take_frequency(word);
      }
      start_bands();
    } else if (quantity_ == Quantity::density && first != "Sep_Freq") {
      refuse(give_densities, "the first column is {:?}, not a frequency or Sep_Freq",
             first.substr(0, 20));
    }
  }

  void take_frequency(std::string_view word) {
    const double hertz = number_in<double>(word).value_or(NAN);
    // Seas are made in single precision, where the bands must still differ.
    if (!limits::band_hertz.contains(hertz) ||
        (!hertz_.empty() && static_cast<float>(hertz) <= static_cast<float>(hertz_.back()))) {
      refuse(mend, "{:?} is not a frequency above the one before it, from {} to {} Hz",
             word.substr(0, 20), limits::band_hertz.low, limits::band_hertz.high);
    }
    hertz_.push_back(hertz);
  }

  void start_bands() {
    if (!limits::bands.contains(static_cast<double>(hertz_.size()))) {
      refuse(mend, "it has {} bands, where a spectrum has {} to {}", hertz_.size(),
             limits::bands.low, limits::bands.high);
    }
    table_.frequencies.push_back(hertz_);
  }

  void take_historical_record(std::size_t width) {
    if (const std::size_t expected = date_words_ + hertz_.size(); words_.size() != expected) {
      refuse(mend, "it has {} columns, and the header has {}", words_.size(), expected);
    }
    // Only columns that have been aligned so far can show a cut inside the file's last number.
    if (width != columns_width_) {
      if (unfinished_ && width < columns_width_ && !table_.rows.empty()) {
        refuse(mend, "it is cut short in its last number");
      }
      columns_width_ = 0;
    }
    start_row();
    for (const std::string_view word : std::span(words_).subspan(date_words_)) {
      take_value(word);
    }
  }

  void take_realtime_record() {
    const std::size_t first = date_words_ + (quantity_ == Quantity::density ? 1 : 0);
    hertz_.clear();
    for (std::size_t i = first; i < words_.size(); i += 2) {
      const std::string_view word = i + 1 < words_.size() ? words_[i + 1] : "";
      if (!word.starts_with('(') || !word.ends_with(')')) {
        refuse(mend, "{:?} has no frequency in brackets after it", words_[i].substr(0, 20));
      }
      take_frequency(word.substr(1, word.size() - 2));
    }
    if (table_.frequencies.empty() || hertz_ != table_.frequencies.back()) {
      refuse_cut_bands();
      start_bands();
    }
    start_row();
    for (std::size_t i = first; i < words_.size(); i += 2) {
      take_value(words_[i]);
    }
  }

  /// A buoy may get other bands, but a line that only lacks the last of its neighbour's was cut.
  void refuse_cut_bands() {
    if (table_.rows.empty()) {
      return;
    }
    const std::vector<double>& before = table_.frequencies.back();
    const std::size_t fewer = std::min(before.size(), hertz_.size());
    if (std::ranges::equal(std::span(before).first(fewer), std::span(hertz_).first(fewer))) {
      line_ = fewer == before.size() ? record_line_ : line_;
      refuse(mend, "it is cut short after {} of {} bands", fewer,
             std::max(before.size(), hertz_.size()));
    }
  }

  void start_row() {
    std::array<int, 5> date{};
    for (std::size_t i = 0; i < date_words_; ++i) {
      date.at(i) = number_in<int>(words_[i]).value_or(-1);
    }
    if (date[0] >= 0 && date[0] < 100) {
      date[0] += date[0] < 70 ? 2000 : 1900;  // The records start in the 1970s.
    }
    const std::optional<UtcMinute> time = make_minute(date[0], date[1], date[2], date[3], date[4]);
    if (!time) {
      const std::string_view text(words_[0].begin(), words_[date_words_ - 1].end());
      refuse(mend, "{:?} is not a date and a time", text.substr(0, 40));
    }
    table_.rows.push_back({*time, table_.frequencies.size() - 1, table_.values.size()});
    record_line_ = line_;
  }

  void take_value(std::string_view word) {
    const float value = number_in<float>(word).value_or(NAN);
    if (value == 999 || word == "MM") {
      table_.values.push_back(NAN);
      return;
    }
    const bool ratio = quantity_ == Quantity::r1 || quantity_ == Quantity::r2;
    const float whole = historical_ ? 100 : 1;
    // Noise can take a measured ratio a little past the whole.
    const Range direction = ratio ? Range{0, 1.1 * whole} : Range{0, 360};
    const Range range = quantity_ == Quantity::density ? limits::band_density : direction;
    if (!range.contains(value)) {
      refuse(mend, "{:?} is not a number from {:g} to {:g}, MM or 999", word.substr(0, 20),
             range.low, range.high);
    }
    table_.values.push_back(ratio ? std::min(value / whole, 1.0F) : value);
  }

  Quantity quantity_;
  const std::filesystem::path& file_;
  NdbcTable table_;

  std::size_t line_ = 0;
  std::size_t record_line_ = 0;  // Of the last record.
  bool unfinished_ = false;      // The line has no line break.
  std::vector<std::string_view> words_;
  std::vector<double> hertz_;

  bool header_seen_ = false;
  bool historical_ = false;
  std::size_t date_words_ = 5;
  std::size_t columns_width_ = 0;  // Of the header and all records since, or 0 if they differ.
};

}  // namespace

NdbcTable parse_ndbc(std::string_view text, Quantity quantity, const std::filesystem::path& file) {
  return Parser(quantity, file).parse(text);
}

}  // namespace spindrift::io
