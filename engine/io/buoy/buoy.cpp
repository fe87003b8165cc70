#include "spindrift/io/buoy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <future>

#include "engine/io/buoy/foreign_format.hpp"
#include "engine/io/buoy/ndbc_names.hpp"
#include "engine/io/file_error.hpp"
#include "engine/io/text_file.hpp"

namespace spindrift::io {
namespace {

namespace fs = std::filesystem;

NdbcTable read_table(const fs::path& file, Quantity quantity) {
  return parse_ndbc(read_text_file(file, Buoy::largest_file), quantity, file);
}

bool is_given(float value) { return !std::isnan(value); }

/// NaN if the table has nothing for that time and band.
float look_up(const NdbcTable& table, UtcMinute time, double hertz) {
  // Realtime files round frequencies to three decimals.
  constexpr double rounding = 0.0006;
  const auto row = std::ranges::lower_bound(table.rows, time, {}, &NdbcTable::Row::time);
  if (row == table.rows.end() || row->time != time) {
    return NAN;
  }
  const std::span<const double> bands = table.hertz_of(*row);
  const auto distance = [hertz](double band) { return std::abs(band - hertz); };
  const auto band = std::ranges::min_element(bands, {}, distance);
  return distance(*band) < rounding ? table.values_of(*row)[band - bands.begin()] : NAN;
}

}  // namespace

struct Buoy::Parts {
  fs::path file;
  NdbcTable densities;
  std::array<NdbcTable, direction_quantities.size()> directions;
  std::vector<fs::path> absent_files;
  bool has_direction_files = false;
  std::vector<UtcMinute> times;
  std::vector<NdbcTable::Row> rows;  // Of `densities`, one for each of `times`.

  [[nodiscard]] std::optional<BandDirections> directions_at(UtcMinute time, double hertz) const {
    std::array<float, direction_quantities.size()> values{};
    std::ranges::transform(directions, values.begin(),
                           [&](const NdbcTable& table) { return look_up(table, time, hertz); });
    const auto [alpha1, alpha2, r1, r2] = values;
    if (!is_given(alpha1) || !is_given(r1)) {
      return std::nullopt;
    }
    if (!is_given(alpha2) || !is_given(r2)) {
      // The second moment of the maximum-entropy estimate that knows only the first.
      return BandDirections{alpha1, alpha1, r1, r1 * r1};
    }
    return BandDirections{alpha1, alpha2, r1, r2};
  }
};

Buoy::Buoy(const fs::path& density_file) {
  refuse_foreign_format(density_file);
  const std::optional<DirectionFiles> named = find_direction_files(density_file);
  const auto parts = std::make_shared<Parts>();
  parts->file = density_file;

  std::array<std::future<NdbcTable>, direction_quantities.size()> reading;
  for (std::size_t i = 0; named && i < reading.size(); ++i) {
    const fs::path& file = named->at(i);
    if (std::error_code ignored; exists(file, ignored)) {
      reading.at(i) = std::async(std::launch::async, read_table, file, direction_quantities.at(i));
    } else {
      parts->absent_files.push_back(file);
    }
  }
  parts->densities = read_table(density_file, Quantity::density);
  for (std::size_t i = 0; i < reading.size(); ++i) {
    if (reading.at(i).valid()) {
      parts->directions.at(i) = reading.at(i).get();
      parts->has_direction_files = true;
    }
  }

  for (const NdbcTable::Row& row : parts->densities.rows) {
    const auto given = std::ranges::count_if(parts->densities.values_of(row), is_given);
    const bool repeated = !parts->times.empty() && parts->times.back() == row.time;
    if (limits::bands.contains(static_cast<double>(given)) && !repeated) {
      parts->times.push_back(row.time);
      parts->rows.push_back(row);
    }
  }
  if (parts->times.empty()) {
    throw file_error(density_file, "has no record with densities",
                     "Give the file of another station or year.");
  }
  parts_ = parts;
}

std::span<const UtcMinute> Buoy::times() const& { return parts_->times; }

std::vector<UtcMinute> Buoy::times() const&& { return parts_->times; }

std::size_t Buoy::find(UtcMinute time) const {
  const std::span<const UtcMinute> all = times();
  const auto nearest = std::ranges::min_element(
      all, {}, [time](UtcMinute other) { return std::chrono::abs(other - time); });
  if (*nearest != time) {
    const bool listed =
        std::ranges::binary_search(parts_->densities.rows, time, {}, &NdbcTable::Row::time);
    throw file_error(
        parts_->file,
        fmt::format("has no {} at {}", listed ? "densities" : "record", to_string(time)),
        fmt::format("The nearest is {}; the records run from {} to {}.", to_string(*nearest),
                    to_string(all.front()), to_string(all.back())));
  }
  return nearest - all.begin();
}

std::shared_ptr<const std::vector<MeasuredBand>> Buoy::bands(std::size_t record) const {
  require_in_range("record", static_cast<double>(record),
                   {0, static_cast<double>(times().size() - 1)});
  const NdbcTable::Row& row = parts_->rows[record];
  const std::span<const double> hertz = parts_->densities.hertz_of(row);
  const std::span<const float> densities = parts_->densities.values_of(row);
  const auto bands = std::make_shared<std::vector<MeasuredBand>>();
  for (std::size_t i = 0; i < hertz.size(); ++i) {
    if (is_given(densities[i])) {
      bands->push_back({hertz[i], densities[i], parts_->directions_at(row.time, hertz[i])});
    }
  }
  return bands;
}

std::vector<std::string> Buoy::gaps(std::size_t record) const {
  const auto measured = bands(record);
  const NdbcTable::Row& row = parts_->rows[record];
  std::vector<std::string> gaps;
  if (const std::size_t all = parts_->densities.hertz_of(row).size(); measured->size() < all) {
    gaps.push_back(fmt::format("The record of {} lacks {} of its {} densities.",
                               to_string(row.time), all - measured->size(), all));
  }
  if (!parts_->has_direction_files) {
    const std::vector<fs::path>& absent = parts_->absent_files;
    gaps.push_back(fmt::format(
        "\"{}\" has no direction files{}, so directions are modelled.", parts_->file.string(),
        absent.empty() ? ", which are found by NDBC's names"
                       : fmt::format(", such as \"{}\"", absent.front().string())));
    return gaps;
  }
  for (const fs::path& file : parts_->absent_files) {
    gaps.push_back(fmt::format("The direction file \"{}\" is missing.", file.string()));
  }
  if (std::ranges::none_of(*measured, [](auto& band) { return band.directions.has_value(); })) {
    gaps.push_back(fmt::format("The record of {} has no directions, so they are modelled.",
                               to_string(row.time)));
  }
  return gaps;
}

}  // namespace spindrift::io
