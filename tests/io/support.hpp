#pragma once

#include <gmock/gmock.h>
#include <zlib.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>
#include <string>
#include <string_view>

#include "spindrift/error.hpp"
#include "spindrift/io/atomic_file.hpp"
#include "spindrift/io/buoy.hpp"
#include "tests/support/scratch_folder.hpp"

namespace spindrift::test {

std::map<std::string_view, std::string_view> fixtures();  // Embedded by the build.

// Two invented records of three bands, in each layout. Line 3 is the second record.
inline constexpr std::string_view realtime_sample =
    "#YY  MM DD hh mm Sep_Freq  < spec_1 (freq_1) spec_2 (freq_2) ... >\n"
    "2021 03 04 06 50 0.150 0.500 (0.100) 4.000 (0.110) 1.750 (0.120) \n"
    "2021 03 04 05 50 9.999 0.250 (0.100) 2.000 (0.110) 1.500 (0.120) \n";
inline constexpr std::string_view historical_sample =
    "#YY  MM DD hh mm  .1000  .1100  .1200\n"
    "2021 03 04 05 50   0.25   2.00   1.50\n"
    "2021 03 04 06 50   0.50   4.00   1.75\n";

inline constexpr std::string_view table_sample =
    "freq,0,90,180,270\n"
    "0.1,0,0,0,0.01\n"
    "0.15,0.01,0,0,0.08\n"
    "0.2,0,0,0,0.005\n";

class WithFiles : public testing::Test {
 protected:
  [[nodiscard]] std::filesystem::path file(const std::string& name) const {
    return folder_.path() / name;
  }

  /// A name that ends in .gz gets gzip data.
  std::filesystem::path put(const std::string& name, std::string_view text) {
    create_directories(file(name).parent_path());
    remove(file(name));  // Overwriting would wait for the disk.
    gzFile stream = gzopen(file(name).c_str(), name.ends_with(".gz") ? "wb1" : "wbT");
    gzwrite(stream, text.data(), text.size());
    EXPECT_EQ(gzclose(stream), Z_OK);
    return file(name);
  }

 private:
  ScratchFolder folder_;
};

inline std::string text_of(const std::filesystem::path& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

inline std::string replaced(std::string_view text, std::string_view part, std::string_view other) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(part)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(other);
    text.remove_prefix(at + part.size());
  }
  return result.append(text);
}

/// The message of the input error that `work` throws.
inline std::string refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), ErrorKind::invalid_input);
    return error.what();
  }
  return "(nothing was refused)";
}

inline std::string buoy_refusal(const std::filesystem::path& path) {
  return refusal_of([&] { const io::Buoy buoy(path); });
}

using Records = std::map<UtcMinute, std::vector<MeasuredBand>>;

inline Records records_of(const std::filesystem::path& path) {
  const io::Buoy buoy(path);
  Records records;
  for (std::size_t i = 0; i < buoy.times().size(); ++i) {
    records[buoy.times()[i]] = *buoy.bands(i);
  }
  return records;
}

inline UtcMinute at(std::string_view text) { return parse_minute(text).value_or(UtcMinute()); }

}  // namespace spindrift::test
