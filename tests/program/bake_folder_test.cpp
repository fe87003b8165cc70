// A bake's folder never mixes two seas, and has bake.json only while it is complete.

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <complex>
#include <list>
#include <map>

#include "spindrift/io/npy.hpp"
#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;

const std::string small = "bake --out waves --resolution 16 --backend cpu ";
const std::string bake = small + "--format npy ";

class BakeFolder : public InFolder {
 protected:
  /// By name, hidden files too.
  [[nodiscard]] std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> files;
    for (const fs::path& path : fs::directory_iterator(file("waves"))) {
      files[path.filename()] = read_text(path);
    }
    return files;
  }

  [[nodiscard]] std::string names() const {
    std::string text;
    for (const auto& [name, content] : contents()) {
      text += name + " ";
    }
    return text;
  }

  [[nodiscard]] bool looks_complete() const { return exists(file("waves/bake.json")); }
  [[nodiscard]] nlohmann::json summary() const {
    return nlohmann::json::parse(read_text(file("waves/bake.json")));
  }

  void expect_refused(const std::string& arguments, const std::string& words) const {
    auto before = contents();
    before.erase(".bake.lock");  // Of a job that was killed.
    const Outcome outcome = spindrift(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_TRUE(contains(outcome.err, words));
    EXPECT_TRUE(contains(outcome.err, "--replace"));
    EXPECT_TRUE(contents() == before) << arguments;
  }

  /// Runs a job that fails at one frame, where a folder is in the way.
  void fail_at(const std::string& name, const std::string& arguments) const {
    fs::create_directories(file("waves/" + name));
    EXPECT_NE(spindrift(arguments).status, 0);
    fs::remove(file("waves/" + name));
  }

  void put_amplitudes(const std::string& name, std::size_t cell) const {
    std::vector<std::complex<double>> h0(16 * 16);
    h0[cell] = 0.25;
    io::write_npy<std::complex<double>>(file(name), {16, 16}, h0);
  }

  /// Leaves bake.json with the keys that the first release wrote.
  void make_summary_old() const {
    const nlohmann::json whole = summary();
    nlohmann::json old;
    for (const char* key : {"spectrum",     "wind",
                            "fetch-km",     "phillips-constant",
                            "direction",    "spreading",
                            "depth",        "swell-height",
                            "swell-period", "swell-direction",
                            "loop",         "chop",
                            "foam",         "seed",
                            "resolution",   "tiles",
                            "preset",       "amplitudes",
                            "fps",          "time",
                            "format",       "channels",
                            "backend",      "hs_spectrum",
                            "hs_resolved"}) {
      if (whole.contains(key)) {
        old[key] = whole.at(key);
      }
    }
    io::write_text(file("waves/bake.json"), old.dump());
  }
};

TEST_F(BakeFolder, AnotherBakeIsRefusedByWhatDiffers) {
  succeed(bake + "--frames 0:1");
  for (const auto& [flags, words] :
       std::map<std::string, std::string>{{"--wind 7", "and 7.0 here"},
                                          {"--seed 18446744073709551615", "seed is"},
                                          {"--tiles 100,9", "and [100.0,9.0] here"},
                                          {"--loop 600", "loop is unset there and 600.0 here"},
                                          {"--preset storm", "wind is"},
                                          {"--foam 0", "foam is"},
                                          {"--fps 25", "fps is 24.0 there and 25.0 here"},
                                          {"--time 1e-3", "time is"}}) {
    expect_refused(fmt::format("{} --frames 2:3 {}", bake, flags), words);
  }
#ifdef SPINDRIFT_IMAGE_FILES
  expect_refused(small, R"(format is "npy" there and "exr" here)");
#endif
}

TEST_F(BakeFolder, OneSeaSharesItWhateverItsBackEndAndItsSpelling) {
  succeed(bake + "--wind 9");
  nlohmann::json from_gpu = summary();
  from_gpu["backend"] = "cuda";
  from_gpu["hs_resolved"] = from_gpu.at("hs_resolved").get<double>() * 1.00001;
  io::write_text(file("waves/bake.json"), from_gpu.dump());
  io::write_text(file("a.toml"), "wind = 9\nexposure = 1\n");
  succeed(bake + "a.toml --frames 1:1");
  succeed(bake + "--wind 9.0 --frames 5:5 --replace");
  EXPECT_EQ(names(), "bake.json fields_0000.npy fields_0001.npy fields_0005.npy ");
}

TEST_F(BakeFolder, ReplaceRemovesTheFilesOfABakeAndNoOthers) {
  succeed(small + "--frames 9999:10000");
  for (const char* name : {"fields_0001.npy.bak", "fields_1.npy", "foam_c0_mask.exr", "notes"}) {
    io::write_text(file("waves") / name, "mine");
  }
  succeed(bake + "--wind 7 --replace");
  EXPECT_EQ(names(),
            "bake.json fields_0000.npy fields_0001.npy.bak fields_1.npy foam_c0_mask.exr notes ");
  EXPECT_EQ(summary().at("wind").get<double>(), 7);
}

TEST_F(BakeFolder, FilesCountByTheirContent) {
  put_amplitudes("a.npy", 1);
  put_amplitudes("b.npy", 1);
  succeed(bake + "--tiles 50 --amplitudes a.npy");
  succeed(bake + "--tiles 50 --amplitudes b.npy --frames 1:1");
  put_amplitudes("b.npy", 2);
  expect_refused(bake + "--tiles 50 --amplitudes b.npy", "content of the amplitudes file");
  expect_refused(bake + "--tiles 50", "amplitudes is \"b.npy\" there and unset here");

  const std::string header = "YY MM DD hh .1 .2 .3\n";
  const std::string buoy = bake + "--buoy 46042w97.txt --record 1997-01-02T03:00 ";
  io::write_text(file("46042w97.txt"), header + "97 1 2 3 0 2.5 0\n");
  succeed(buoy + "--replace");
  io::write_text(file("46042w97.txt"), header + "97 1 2 3 0 2.5 0\n97 1 2 4 0 2.6 0\n");
  succeed(buoy + "--frames 1:1");
  expect_refused(bake + "--buoy 46042w97.txt", "record is");
  io::write_text(file("46042d97.txt"), header + "97 1 2 3 90 90 90\n");
  io::write_text(file("46042j97.txt"), header + "97 1 2 3 50 50 50\n");
  expect_refused(buoy, "content of the buoy file");
}

TEST_F(BakeFolder, FramesWithNoReadableSummaryAreNotJoined) {
  succeed(bake);
  nlohmann::json bad_range = summary();
  bad_range["frames"] = {{3, "x"}};
  for (const std::string& text :
       std::vector<std::string>{"", "{\"wind\": 1", "[]", bad_range.dump()}) {
    io::write_text(file("waves/bake.json"), text);
    expect_refused(bake, "bake.json that is damaged");
  }
  fs::remove(file("waves/bake.json"));
  expect_refused(bake + "--frames 1:1", "unknown sea, such as fields_0000.npy");
  succeed(bake + "--frames 1:1 --replace");
  EXPECT_EQ(names(), "bake.json fields_0001.npy ");
}

TEST_F(BakeFolder, AnOldSummaryIsJoinedOnlyWhereTheWavesAreStillTheSame) {
  succeed(bake);
  make_summary_old();
  expect_refused(bake, "other waves from these settings");

  succeed(bake + "--preset classic --replace");
  make_summary_old();
  expect_refused(bake + "--preset classic --seed 77", "seed is");
  succeed(bake + "--preset classic --frames 1:1");

  const std::string given = bake + "--tiles 50 --amplitudes a.npy ";
  put_amplitudes("a.npy", 1);
  succeed(given + "--replace");
  make_summary_old();
  succeed(given + "--frames 1:1");
  make_summary_old();
  put_amplitudes("a.npy", 2);
  last_write_time(file("a.npy"),
                  last_write_time(file("waves/bake.json")) + std::chrono::seconds(1));
  expect_refused(given, "content of the amplitudes file");
}

TEST_F(BakeFolder, ARangeThatFailsKeepsBakeJsonAwayUntilItsFramesAreThere) {
  succeed(bake + "--frames 0:1");
  fail_at("fields_0003.npy", bake + "--frames 2:3");
  EXPECT_FALSE(looks_complete());
  expect_refused(bake + "--wind 7", "wind is");

  const Outcome later = spindrift(bake + "--frames 4:5");
  EXPECT_EQ(later.status, 0);
  EXPECT_TRUE(contains(later.err, "Frames 3:3 of a job that stopped are missing"));
  EXPECT_FALSE(looks_complete());
  succeed(bake + "--frames 3:3");
  EXPECT_TRUE(looks_complete());
  EXPECT_EQ(contents().size(), 6 + 1);
}

#ifdef SPINDRIFT_IMAGE_FILES
TEST_F(BakeFolder, AFrameThatLacksOneMapIsMissing) {
  const std::string maps = small + "--tiles 300,41 ";
  fail_at("foam_c1_0000.exr", maps);
  EXPECT_TRUE(contains(spindrift(maps + "--frames 1:1").err, "Frames 0:0 "));
  succeed(maps);
  EXPECT_TRUE(looks_complete());
}
#endif

TEST_F(BakeFolder, AJobThatWroteNoFrameLeavesTheFolderFree) {
  fail_at("fields_0007.npy", bake + "--frames 7:7");
  succeed(bake + "--wind 7");
  EXPECT_EQ(names(), "bake.json fields_0000.npy ");
}

TEST_F(BakeFolder, ARunningJobKeepsItsFolderAndAKilledOneItsMissingFrames) {
  succeed(bake);
  // The shell gives its number to the program, which is stopped so that it fills no disk.
  Process job(folder(), fmt::format("sh -c 'echo $$ > id; exec \"$@\"' sh {} {} --frames 10:999999",
                                    program(), bake));
  ASSERT_TRUE(eventually([&] { return exists(file("waves/fields_0010.npy")); }));
  ASSERT_EQ(shell("sh -c 'kill -STOP $(cat id)'").status, 0);
  EXPECT_FALSE(looks_complete());
  const Outcome other = spindrift(bake + "--wind 7 --replace");
  EXPECT_EQ(other.status, 2);
  EXPECT_TRUE(contains(other.err, "still writing"));
  succeed(bake + "--frames 1:1 --forget-missing");
  EXPECT_FALSE(looks_complete());

  ASSERT_EQ(shell("sh -c 'kill -KILL $(cat id)'").status, 0);
  job.wait();
  expect_refused(bake + "--wind 7", "wind is");
  EXPECT_TRUE(contains(spindrift(bake + "--frames 2:2").err, ":999999 of a job that stopped"));
  EXPECT_FALSE(looks_complete());
  succeed(bake + "--forget-missing");
  EXPECT_TRUE(looks_complete());
}

TEST_F(BakeFolder, AJobWhoseFolderIsTakenAwayStops) {
  Process job(folder(), program() + " " + bake + "--frames 10:999999");
  ASSERT_TRUE(eventually([&] { return exists(file("waves/fields_0010.npy")); }));
  fs::remove(file("waves/.bake.lock"));
  EXPECT_EQ(job.wait(), 1);
  EXPECT_TRUE(contains(job.err(), "removed during the bake"));
  EXPECT_FALSE(looks_complete());
}

TEST_F(BakeFolder, OfTwoSeasThatStartAtOnceOneGetsTheFolder) {
  std::list<Process> jobs;
  for (int frame = 0; frame < 6; ++frame) {
    jobs.emplace_back(folder(), fmt::format("{0} {1} --seed {2} --frames {3}:{3}", program(), bake,
                                            frame % 2, frame));
  }
  std::vector<int> statuses;
  for (Process& job : jobs) {
    statuses.push_back(job.wait());
  }
  const int seed = summary().at("seed").get<int>();
  EXPECT_EQ(statuses, (seed == 0 ? std::vector{0, 2, 0, 2, 0, 2} : std::vector{2, 0, 2, 0, 2, 0}));
  EXPECT_EQ(names(), fmt::format("bake.json fields_000{}.npy fields_000{}.npy fields_000{}.npy ",
                                 seed, seed + 2, seed + 4));
}

}  // namespace
}  // namespace spindrift::test
