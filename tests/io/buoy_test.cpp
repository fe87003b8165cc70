#include "tests/io/support.hpp"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using BuoyFiles = WithFiles;

const std::vector<MeasuredBand> early{{0.1, 0.25}, {0.11, 2}, {0.12, 1.5}};
const std::vector<MeasuredBand> late{{0.1, 0.5}, {0.11, 4}, {0.12, 1.75}};
const Records both{{at("2021-03-04T05:50"), early}, {at("2021-03-04T06:50"), late}};

TEST_F(BuoyFiles, EveryLayoutGivesItsRecordsOldestFirst) {
  EXPECT_EQ(records_of(put("a.data_spec", realtime_sample)), both);
  EXPECT_EQ(records_of(put("b.txt", historical_sample)), both);
  EXPECT_EQ(records_of(put("c.txt.gz", historical_sample)), both);
  EXPECT_EQ(records_of(put("headless", realtime_sample.substr(realtime_sample.find('\n')))), both);
  EXPECT_EQ(io::Buoy(file("a.data_spec")).times().front(), at("2021-03-04T05:50"));

  const std::map<std::string, std::string> older{
      {"YYYY MM DD hh mm .100 .110 .120\n2005 01 02 03 40 .25 2.00 1.50", "2005-01-02T03:40"},
      {"YYYY MM DD hh .100 .110 .120\n2000 01 02 03 .25 2.00 1.50", "2000-01-02T03:00"},
      {"YY MM DD hh .100 .110 .120\n96 2 29 3 .25 2.00 1.50", "1996-02-29T03:00"},
      {"YYYY MM DD hh Sep_Freq\n2004 01 02 03 0.1 .25 (.1) 2 (.11) 1.5 (.12)", "2004-01-02T03:00"}};
  for (const auto& [text, time] : older) {
    EXPECT_EQ(records_of(put("old.txt", text)), (Records{{at(time), early}})) << text;
  }
}

TEST_F(BuoyFiles, AnyLineBreakAndAnyBlankServe) {
  for (const std::string_view sample : {realtime_sample, historical_sample}) {
    for (const char* blank : {"\t", "\xC2\xA0"}) {
      EXPECT_EQ(records_of(put("a", replaced(sample, " ", blank))), both);
    }
    for (const char* line_break : {"\r\n", "\r"}) {
      const std::string text = replaced(sample, "\n", line_break);
      EXPECT_EQ(records_of(put("a", text)), both);
      EXPECT_THAT(buoy_refusal(put("a", text + "2021")), HasSubstr("line 4:"));
    }
  }
}

TEST_F(BuoyFiles, JoinedYearsKeepTheirOwnBands) {
  Records expected = both;
  expected[at("1998-12-31T23:00")] = {{0.03, 1}, {0.04, 99}};
  const std::string joined =
      "YY MM DD hh .030 .040\n98 12 31 23 1.00 99.00\n# moved\n" + std::string(historical_sample);
  EXPECT_EQ(records_of(put("years.txt", joined)), expected);
}

TEST_F(BuoyFiles, DirectionsAreJoinedByTimeAndRatiosScaled) {
  const auto put_directions = [&](const std::string& name, const std::string& values) {
    // A record that the densities lack comes first, and the early one is absent.
    put(name,
        "#YY MM DD hh mm .1000 .1100 .1200\n2021 03 04 04 50 1 1 1\n2021 03 04 06 50 " + values);
  };
  put_directions("46042d2021.txt.gz", "10 99 999");
  put_directions("46042i2021.txt", "20 MM 60");
  put_directions("46042j2021.txt.gz", "25 50 75");
  put_directions("46042k2021.txt.gz", "100 10 10");
  const io::Buoy buoy(put("46042w2021.txt.gz", historical_sample));

  std::vector<MeasuredBand> expected = late;
  expected[0].directions = {10, 20, 0.25, 1};
  expected[1].directions = {99, 99, 0.5, 0.25};
  EXPECT_EQ(*buoy.bands(1), expected);
  EXPECT_THAT(buoy.gaps(1), IsEmpty());
  EXPECT_EQ(*buoy.bands(0), early);
  EXPECT_THAT(buoy.gaps(0), ElementsAre(HasSubstr("no directions")));

  remove(file("46042k2021.txt.gz"));
  EXPECT_THAT(io::Buoy(file("46042w2021.txt.gz")).gaps(1), ElementsAre(HasSubstr("46042k2021")));
}

class BuoyNames : public WithFiles {
 protected:
  /// The density file comes first, then alpha1, alpha2, r1 and r2.
  void put_five(const std::array<std::string, 5>& names) {
    put(names[0], historical_sample);
    for (int i = 1; i < 5; ++i) {
      put(names.at(i),
          "YY MM DD hh mm .1 .11 .12\n2021 03 04 06 50 " + std::to_string(25 * i) + " 1 1");
    }
  }

  void expect_directions(const std::string& name) {
    const io::Buoy buoy(file(name));
    EXPECT_EQ(buoy.bands(1)->front().directions, (BandDirections{25, 50, 0.75, 1})) << name;
    EXPECT_THAT(buoy.gaps(1), IsEmpty()) << name;
  }
};

TEST_F(BuoyNames, DirectionFilesAreFoundInAnyCaseAndForAnyStation) {
  for (const auto& names : std::vector<std::array<std::string, 5>>{
           {"46042W2021.TXT", "46042D2021.TXT", "46042I2021.TXT", "46042J2021.TXT",
            "46042K2021.TXT"},
           {"A.DATA_SPEC", "A.SWDIR", "A.SWDIR2", "A.SWR1", "A.SWR2"},
           {"Ljpc1W2021.txt.GZ", "LJPC1D2021.TXT", "ljpc1i2021.txt.gz", "ljpc1j2021.txt",
            "ljpc1K2021.txt"},
           {"42otpw2021.txt", "42otpd2021.txt", "42otpi2021.txt", "42otpj2021.txt",
            "42otpk2021.txt"},
           {"4200DWB2021", "4200DDB2021", "4200DIB2021", "4200DJB2021", "4200DKB2021"},
           {"review_abcdew21", "review_abcded21", "review_abcdei21", "review_abcdej21",
            "review_abcdek21"}}) {
    put_five(names);
    expect_directions(names[0]);
    EXPECT_THAT(buoy_refusal(file(names[3])), AllOf(HasSubstr("directions"), HasSubstr(names[0])));
  }
}

TEST_F(BuoyNames, DirectionFilesAreFoundBehindLinks) {
  put_five({"all/1.data_spec", "all/1.swdir", "all/1.swdir2", "all/1.swr1", "all/1.swr2"});
  std::filesystem::create_symlink("all/1.data_spec", file("2.data_spec"));
  std::filesystem::create_symlink(file("2.data_spec"), file("latest"));
  expect_directions("2.data_spec");
  expect_directions("latest");

  // As in a store that names files by their content.
  rename(file("all/1.data_spec"), file("f3a9"));
  std::filesystem::create_symlink("../f3a9", file("all/1.data_spec"));
  expect_directions("latest");

  std::filesystem::create_symlink("all/1.swr1", file("wrong"));
  EXPECT_THAT(buoy_refusal(file("wrong")), HasSubstr("is named as a file of directions"));
  std::filesystem::create_symlink("circle", file("circle"));
  EXPECT_THAT(buoy_refusal(file("circle")), HasSubstr("cannot be read"));
}

TEST_F(BuoyNames, OneSentenceSaysThatThereAreNoDirectionFiles) {
  EXPECT_THAT(io::Buoy(put("46042W2021.TXT", historical_sample)).gaps(0),
              ElementsAre(AllOf(HasSubstr("no direction files"), HasSubstr("46042D2021.TXT"))));
  EXPECT_THAT(io::Buoy(put("record2021.txt", historical_sample)).gaps(0),
              ElementsAre(AllOf(HasSubstr("no direction files"), HasSubstr("NDBC's names"))));
}

TEST_F(BuoyFiles, OtherFormatsAreNamedWithTheirConversion) {
  using namespace std::string_literals;
  for (const auto& [text, format, reader] : std::vector<std::array<std::string, 3>>{
           {"CDF\x01\0\0\0\x09"s, "netCDF", "read_dataset"},
           {"CDF\x02\0\0\0\x09"s, "netCDF", "read_dataset"},
           {"\x89HDF\r\n\x1a\n\0"s, "netCDF-4", "read_dataset"},
           {"SWAN   1\r\n$ A comment\r\n", "SWAN", "read_swan"},
           {"\xEF\xBB\xBF{\n  \"data\": {\"spotterId\": \"1\"}}", "Spotter", "read_spotter"},
           {"Epoch Time ,f_0 ,varianceDensity_0\n1,2,3\n", "Spotter", "read_spotter"},
           {"TRIAXYS BUOY DATA REPORT\r\n", "Triaxys", "read_triaxys"}}) {
    for (const char* name : {"a.txt", "a.gz", "46042d2021.nc"}) {
      EXPECT_THAT(buoy_refusal(put(name, text)),
                  AllOf(HasSubstr("is a " + format), HasSubstr("wavespectra." + reader),
                        HasSubstr("--wave-spectrum")));
    }
  }
  EXPECT_EQ(records_of(put("swan.nc", "# SWAN \n" + std::string(historical_sample))), both);
}

TEST_F(BuoyFiles, TheTimesOfATemporaryStayAndAMovedFromBuoyIsNamed) {
  const auto times = io::Buoy(put("a", historical_sample)).times();
  io::Buoy buoy(put("b", replaced(historical_sample, "2021", "1999")));
  EXPECT_THAT(times, ElementsAre(at("2021-03-04T05:50"), at("2021-03-04T06:50")));
  const io::Buoy taken = std::move(buoy);
  // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  EXPECT_THAT(refusal_of([&] { (void)buoy.bands(0); }), HasSubstr("Buoy was moved from"));
}

TEST_F(BuoyFiles, RecordsWithoutDensitiesAreLeftOutAndCannotBeAskedFor) {
  const io::Buoy buoy(put("gaps.txt", std::string(historical_sample) +
                                          "2021 03 04 07 50 1.00 MM 2.00\n"
                                          "2021 03 04 06 50 9.00 9.00 9.00\n"
                                          "2021 03 04 08 50 999.00 999.00 999.00\n"));
  ASSERT_EQ(buoy.times().size(), 3U);
  EXPECT_EQ(*buoy.bands(1), late);
  EXPECT_EQ(*buoy.bands(2), (std::vector<MeasuredBand>{{0.1, 1}, {0.12, 2}}));
  EXPECT_THAT(buoy.gaps(2),
              ElementsAre(HasSubstr("lacks 1 of its 3"), HasSubstr("no direction files")));
  EXPECT_THAT(refusal_of([&] { (void)buoy.find(at("2021-03-04T08:50")); }),
              HasSubstr("no densities at 2021-03-04T08:50"));
  EXPECT_THAT(refusal_of([&] { (void)buoy.find(at("2021-03-04T07:00")); }),
              AllOf(HasSubstr("no record at"), HasSubstr("nearest is 2021-03-04T06:50")));
  EXPECT_THAT(refusal_of([&] { (void)buoy.bands(3); }), HasSubstr("0 to 2"));
}

TEST_F(BuoyFiles, ALineThatIsCutAnywhereIsRefusedByItsNumber) {
  for (const std::string_view sample : {realtime_sample, historical_sample}) {
    const std::size_t third = sample.rfind("2021");
    for (std::size_t end = third + 1; end <= sample.find_last_not_of(" \n"); ++end) {
      EXPECT_THAT(buoy_refusal(put("cut", sample.substr(0, end))), HasSubstr("line 3:")) << end;
    }
  }
  EXPECT_THAT(buoy_refusal(put("cut", replaced(realtime_sample, " 1.750 (0.120)", ""))),
              HasSubstr("line 2: it is cut short after 2 of 3 bands"));
}

TEST_F(BuoyFiles, WrongFilesAreRefusedWithTheCause) {
  const auto changed = [](std::string_view part, std::string_view other) {
    return replaced(historical_sample, part, other);
  };
  const std::map<std::string, std::string> mistakes{
      {changed("4.00", "4,00"), "line 3: \"4,00\" is not a number"},
      {changed("4.00", "-4.0"), "line 3: \"-4.0\" is not a number from 0"},
      {changed("4.00", "nan"), "line 3: \"nan\""},
      {changed("03 04 05", "02 30 05"), "line 2: \"2021 02 30 05 50\" is not a date"},
      {changed(".1100", ".0900"), "line 1: \".0900\" is not a frequency"},
      {changed(".1000  .1100  .1200", "WVHT SwH SwP"), "line 1: the first column is \"WVHT\""},
      {"<html>404</html>", "line 1: \"<html>404</html>\" starts neither"},
      {std::string(70'000, '7'), "line 1: it is longer"},
      {std::string("\xFF\xFE#\0Y\0", 6), "UTF-8"},
      {"", "no record"}};
  for (const auto& [text, cause] : mistakes) {
    EXPECT_THAT(buoy_refusal(put("wrong.txt", text)),
                AllOf(HasSubstr("wrong.txt"), HasSubstr(cause)));
  }
  EXPECT_THAT(buoy_refusal(file("absent")), HasSubstr("cannot be read"));
  EXPECT_THAT(buoy_refusal(file("")), HasSubstr("cannot be read"));
  // Its numbers would pass for densities.
  EXPECT_THAT(buoy_refusal(put("46042j2021.txt", historical_sample)), HasSubstr("46042w2021.txt"));
  EXPECT_EQ(records_of(put("record2021_45d.txt", historical_sample)), both);

  put("1.swr1", "2021 03 04 06 50 59 (0.100) 0.5 (0.110)");
  EXPECT_THAT(buoy_refusal(put("1.data_spec", realtime_sample)), HasSubstr("1.swr1\" line 1:"));
}

TEST_F(BuoyFiles, TheLimitHoldsForWhatGzipUnpacks) {
  const std::string megabyte = text_of(put("part.gz", std::string(1 << 20, '\n')));
  std::string bomb;
  for (std::size_t size = 0; size <= io::Buoy::largest_file; size += 1 << 20) {
    bomb += megabyte;
  }
  EXPECT_THAT(buoy_refusal(put("bomb", bomb)), HasSubstr("more than 256 MiB"));
}

TEST(UtcMinutes, OnlyRealTimesInTheOneOrderAreRead) {
  for (const char* text : {"2020-02-29T23:59", "2020-02-29 23:59", "2020-02-29T23:59:00Z"}) {
    EXPECT_EQ(to_string(at(text)), "2020-02-29T23:59");
  }
  for (const char* text :
       {"2021-02-29T00:00", "2020-06-08T24:00", "2020-06-08", "08/06/2020 03:50",
        "2020-06-08T03:50:30", "2020-06-08T03:50+02:00", "2020-06-08T-3:50", ""}) {
    EXPECT_FALSE(parse_minute(text)) << text;
  }
}

}  // namespace
}  // namespace spindrift::test
