#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "spindrift/utc_minute.hpp"

namespace spindrift::io {

/// What a file of NDBC's holds for each band.
enum class Quantity { density, alpha1, alpha2, r1, r2 };

/// One file, whatever its layout.
struct NdbcTable {
  struct Row {
    UtcMinute time;
    std::size_t bands;  ///< Its place in `frequencies`.
    std::size_t first;  ///< Its start in `values`.
  };

  /// Oldest first. Rows of one time keep the file's order.
  std::vector<Row> rows;
  /// Each run of rows with the same bands shares a list of rising frequencies.
  std::vector<std::vector<double>> frequencies;
  /// NaN is missing. r1 and r2 are from 0 to 1.
  std::vector<float> values;

  [[nodiscard]] std::span<const double> hertz_of(const Row& row) const {
    return frequencies[row.bands];
  }
  [[nodiscard]] std::span<const float> values_of(const Row& row) const {
    return std::span(values).subspan(row.first, hertz_of(row).size());
  }
};

/// `file` only names the text in messages.
NdbcTable parse_ndbc(std::string_view text, Quantity quantity, const std::filesystem::path& file);

}  // namespace spindrift::io
