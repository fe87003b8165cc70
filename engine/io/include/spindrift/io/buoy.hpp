#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "spindrift/pimpl.hpp"
#include "spindrift/sea_settings.hpp"
#include "spindrift/utc_minute.hpp"

namespace spindrift::io {

/// The wave spectra that a buoy of NOAA's National Data Buoy Center measured, from realtime or
/// historical files, plain or gzipped. It never changes, copies cheaply, and serves any thread.
class Buoy {
 public:
  /// The most text in one file, once unpacked: about eighty years of hourly records.
  static constexpr std::size_t largest_file = std::size_t{256} << 20;

  /// Reads a density file, such as 41010.data_spec or 41010w2019.txt.gz, and the direction files
  /// that lie beside it, or beside the file that it links to. A wrong file is an Error of kind
  /// invalid_input that names it and the line.
  explicit Buoy(const std::filesystem::path& density_file);

  /// Of the records that have densities, oldest first. There is at least one.
  [[nodiscard]] std::span<const UtcMinute> times() const&;
  [[nodiscard]] std::vector<UtcMinute> times() const&&;
  /// The place of a record in times(). If it has none, throws an Error that names the nearest.
  [[nodiscard]] std::size_t find(UtcMinute time) const;

  /// The record at that place, for SeaSettings::measured. Quick enough for a slider.
  [[nodiscard]] std::shared_ptr<const std::vector<MeasuredBand>> bands(std::size_t record) const;
  /// Sentences on the densities and directions that the record lacks. Usually there are none.
  [[nodiscard]] std::vector<std::string> gaps(std::size_t record) const;

 private:
  struct Parts;
  detail::Pimpl<std::shared_ptr<const Parts>, "Buoy"> parts_;
};

}  // namespace spindrift::io
