#include "engine/io/buoy/foreign_format.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/io/file_error.hpp"

namespace spindrift::io {
namespace {

struct ForeignFormat {
  std::string_view name;
  std::string_view reader;  ///< Python, with {} for the file.
};

constexpr std::string_view netcdf_reader = "read_dataset(xarray.open_dataset({}))";

std::string head_of(const std::filesystem::path& file) {
  constexpr unsigned bytes = 1U << 14;
  std::string head(bytes, '\0');
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(gzopen(file.string().c_str(), "rb"),
                                                          gzclose);
  head.resize(stream ? std::max(gzread(stream.get(), head.data(), bytes), 0) : 0);
  return head;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::optional<ForeignFormat> recognise(std::string_view head) {
  if (head.starts_with("CDF\x01") || head.starts_with("CDF\x02") || head.starts_with("CDF\x05")) {
    return {{"a netCDF file", netcdf_reader}};
  }
  if (head.starts_with("\x89HDF")) {
    return {{"a netCDF-4 or other HDF5 file", netcdf_reader}};
  }
  // Blanks and a byte-order mark.
  head.remove_prefix(std::min(head.find_first_not_of(" \t\r\n\xEF\xBB\xBF"), head.size()));
  if (head.starts_with("SWAN ") || head.starts_with("SWAN\t")) {
    return {{"a SWAN spectral file", "read_swan({})"}};
  }
  if (head.starts_with("TRIAXYS BUOY")) {
    return {{"a Triaxys buoy's report", "read_triaxys({})"}};
  }
  if ((head.starts_with('{') || head.starts_with('[')) &&
      (contains(head, "\"spotterId\"") || contains(head, "\"frequencyData\"") ||
       contains(head, "\"significantWaveHeight\""))) {
    return {{"a Spotter buoy's JSON file", "read_spotter({}, filetype=\"json\")"}};
  }
  const std::string_view header = head.substr(0, head.find_first_of("\r\n"));
  if (contains(header, "Epoch Time") || contains(header, "varianceDensity_")) {
    return {{"a Spotter buoy's CSV file", "read_spotter({}, filetype=\"csv\")"}};
  }
  return std::nullopt;
}

}  // namespace

void refuse_foreign_format(const std::filesystem::path& file) {
  if (std::error_code ignored; !is_regular_file(file, ignored)) {
    return;
  }
  if (const std::optional<ForeignFormat> format = recognise(head_of(file))) {
    const std::string reader =
        fmt::format(fmt::runtime(format->reader), fmt::format("{:?}", file.string()));
    throw file_error(
        file, fmt::format("is {}, which Spindrift does not read", format->name),
        fmt::format("Convert one record with Python's wavespectra package, and give the result as "
                    "--wave-spectrum spectrum.csv: import wavespectra, xarray; wavespectra.{}.efth"
                    ".isel(time=0, site=0, lat=0, lon=0, missing_dims=\"ignore\")"
                    ".to_pandas().to_csv(\"spectrum.csv\")",
                    reader));
  }
}

}  // namespace spindrift::io
