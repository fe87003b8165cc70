#include <fmt/format.h>
#include <zlib.h>

#include <cmath>
#include <random>

#include "spindrift/io/buoy.hpp"
#include "tests/bench/rig.hpp"
#include "tests/support/scratch_folder.hpp"

namespace spindrift::bench {
namespace {

namespace chrono = std::chrono;

constexpr int band_count = 47;
constexpr int hours = 10 * 8766;

/// Hourly records in NDBC's historical layout. Their numbers are random, so they unpack slower
/// than a buoy's. Returns the sum of those numbers.
double write_years(const std::filesystem::path& path, bool densities, unsigned highest) {
  std::mt19937 random(highest);
  std::string text = "#YY  MM DD hh mm";
  const auto out = std::back_inserter(text);
  for (int band = 0; band < band_count; ++band) {
    fmt::format_to(out, "  .{:04}", 200 + (100 * band));
  }
  double sum = 0;
  for (int hour = 0; hour < hours; ++hour) {
    const chrono::year_month_day day =
        chrono::sys_days(chrono::year(2010) / 1 / 1) + chrono::days(hour / 24);
    fmt::format_to(out, "\n{} {:02} {:02} {:02} 40", static_cast<int>(day.year()),
                   static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()), hour % 24);
    for (int band = 0; band < band_count; ++band) {
      const unsigned number = random() % highest;
      sum += densities ? number / 100.0 : number;
      if (densities) {
        fmt::format_to(out, " {:3}.{:02}", number / 100, number % 100);
      } else {
        fmt::format_to(out, " {:6}", number);
      }
    }
  }
  gzFile file = gzopen(path.c_str(), path.extension() == ".gz" ? "wb1" : "wbT");
  gzwrite(file, text.data(), text.size());
  gzclose(file);
  return sum;
}

/// There is no peer: the error is that of the sums of densities and angles against those written.
Measurement load_ten_years(const Rig& rig, const std::string& ending) {
  const test::ScratchFolder folder;
  const auto path = [&](char letter) {
    return folder.path() / fmt::format("41010{}2010{}", letter, ending);
  };
  const double written = write_years(path('w'), true, 500) + write_years(path('d'), false, 360) +
                         write_years(path('i'), false, 359);
  write_years(path('j'), false, 100);
  write_years(path('k'), false, 99);

  const double us = rig.race({[&] { const io::Buoy buoy(path('w')); }}, heat)[0];
  const io::Buoy buoy(path('w'));
  double read = 0;
  for (std::size_t record = 0; record < buoy.times().size(); ++record) {
    for (const auto bands = buoy.bands(record); const MeasuredBand& band : *bands) {
      const BandDirections directions = band.directions.value_or(BandDirections());
      read += band.density + directions.alpha1 + directions.alpha2;
    }
  }
  return {us, {}, std::abs((read / written) - 1)};
}

}  // namespace

std::vector<Case> buoy_cases() {
  return {
      {"cpu/buoy/10-years", [](const Rig& rig) { return load_ten_years(rig, ".txt"); }},
      {"cpu/buoy/10-years-gzip", [](const Rig& rig) { return load_ten_years(rig, ".txt.gz"); }}};
}

}  // namespace spindrift::bench
