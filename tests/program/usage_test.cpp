#include <complex>

#include "spindrift/io/npy.hpp"
#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

struct Mistake {
  std::string arguments;
  std::string flag;
  std::string hint;
};

class Usage : public InFolder {
 protected:
  void expect_refused(const std::string& command, const std::vector<Mistake>& mistakes) const {
    for (const Mistake& mistake : mistakes) {
      SCOPED_TRACE(command + " " + mistake.arguments);
      const Outcome outcome = spindrift(command + " " + mistake.arguments);
      EXPECT_EQ(outcome.status, 2);
      EXPECT_EQ(count_lines(outcome.err), 1) << outcome.err;
      EXPECT_TRUE(contains(outcome.err, mistake.flag));
      EXPECT_TRUE(contains(outcome.err, mistake.hint));
      EXPECT_EQ(outcome.out, "");
      EXPECT_FALSE(std::filesystem::exists(file("waves")));
    }
  }
};

TEST_F(Usage, WrongSeaFlagsAreNamedWithTheirRanges) {
  expect_refused("bake --out waves",
                 {{"--wind -3", "--wind", "0 to 150"},
                  {"--wind nan", "--wind", "0 to 150"},
                  {"--wind 9knots", "--wind", "0 to 150"},
                  {"--wind ''", "--wind", "0 to 150"},
                  {"--fetch-km 0", "--fetch-km", "0.001 to"},
                  {"--direction inf", "--direction", "-3600 to 3600"},
                  {"--chop 1e999", "--chop", "0 to 10"},
                  {"--seed -1", "--seed", "0 to 18446744073709551615"},
                  {"--resolution 100", "--resolution", "16 to 4096"},
                  {"--resolution 8192", "--resolution", "16 to 4096"},
                  {"--resolution 64.5", "--resolution", "16 to 4096"},
                  {"--tiles 100,,3", "--tiles", "0.1 to"},
                  {"--tiles 100,-3", "--tiles", "0.1 to"},
                  {"--tiles 1,2,3,4,5,6,7,8,9", "--tiles", "1 to 8"},
                  {"--tiles 5,5", "--tiles", "5"},
                  {"--spectrum pink", "--spectrum", "phillips, pm, jonswap, tma"},
                  {"--foam 101", "--foam", "0 to 100"},
                  {"--depth deep", "--depth", "or \"endless\""},
                  {"--record 2020-06-08", "--record", "2020-06-08T03:50"},
                  {"--record 2020-06-08T03:50", "--record", "--buoy"},
                  {"--buoy gone.data_spec", "gone.data_spec", "cannot be read"},
                  {"gone.toml", "gone.toml", "cannot be read"},
                  {"--preset gale", "--preset", "classic"},
                  {"--backend metal", "--backend", "auto, cuda, cpu"}});
}

TEST_F(Usage, WrongBakeFlagsAreNamedWithTheirRanges) {
  expect_refused("bake", {{"", "--out", "missing"},
                          {"--out waves --frames 5:2", "--frames", "A at most B"},
                          {"--out waves --frames 5", "--frames", "A:B"},
                          {"--out waves --frames -1:2", "--frames", "0 to"},
                          {"--out waves --fps 0", "--fps", "0.001 to"},
                          {"--out waves --time 1e10 --frames 0:99", "--time", " to "},
                          {"--out waves --format gif", "--format", "npy"},
                          {"--out /dev/null/waves", "--out", "cannot be made"}});
}

TEST_F(Usage, WrongGaugeFlagsAreNamedWithTheirRanges) {
  expect_refused("gauge", {{"", "--at", "missing"},
                           {"--at 5", "--at", "X,Z"},
                           {"--at 0,nan", "--at", " to "},
                           {"--at 0,0 --frames 5:2", "--frames", "A at most B"}});
}

TEST_F(Usage, AnUnknownKeyIsRefusedWithItsLineByEveryCommand) {
  io::write_text(file("a.toml"), "wind = 3\n\nswell-hieght = 2\n");
  for (const char* command : {"ocean", "bake --out waves", "gauge --at 0,0"}) {
    expect_refused(command, {{"a.toml", "\"a.toml\" line 3", "\"swell-height\""}});
  }
}

TEST_F(Usage, WrongViewFlagsAreRefusedBeforeAWindowIsNeeded) {
  expect_refused("ocean", {{"--wind -3", "--wind", "0 to 150"},
                           {"--size 640", "--size", "1 to 16384"},
                           {"--size 0x480", "--size", "1 to 16384"},
                           {"--frames 0", "--frames", "1 to"},
                           {"--time nan", "--time", " to "},
                           {"--camera 1,2,3", "--camera", "X,Y,Z,YAW,PITCH"},
                           {"--camera 0,5,0,0,100", "--camera", "-90 to 90"},
                           {"--screenshot a.what", "a.what", ".npy"},
                           {"--screenshot gone/a.npy", "gone/a.npy", "cannot be created"},
                           {"--stats gone/a.json", "gone/a.json", "cannot be created"},
                           {"--break-it 1,6", "--break-it", "1 to 5"},
                           {"--wnd 3", "--wnd", "spindrift ocean --help"}});
  expect_refused("", {{"sail", "sail", "spindrift --help"}});
}

TEST_F(Usage, AmplitudesMustFitTheSea) {
  std::vector<std::complex<float>> h0(1024);
  io::write_npy<std::complex<float>>(file("good.npy"), {32, 32}, h0);
  io::write_npy<std::complex<float>>(file("oblong.npy"), {16, 64}, h0);
  h0[40] = NAN;
  io::write_npy<std::complex<float>>(file("nan.npy"), {32, 32}, h0);
  expect_refused("bake --out waves",
                 {{"--amplitudes good.npy", "--amplitudes", "--tiles"},
                  {"--amplitudes good.npy --tiles 50 --resolution 64", "--resolution", "32 x 32"},
                  {"--amplitudes oblong.npy --tiles 50", "oblong.npy", "(16, 64)"},
                  {"--amplitudes nan.npy --tiles 50", "--amplitudes", "nan"},
                  {"--amplitudes gone.npy --tiles 50", "gone.npy", "cannot be read"}});
}

TEST_F(Usage, HelpHasUnitsAndAnExample) {
  for (const std::string command : {"ocean", "bake", "gauge", "filter", "fft", "learn", "doctor"}) {
    const Outcome help = spindrift(command + " --help");
    EXPECT_EQ(help.status, 0);
    EXPECT_TRUE(contains(
        help.out, command == "ocean" || command == "bake" || command == "gauge" ? "m/s" : "MB"));
    EXPECT_TRUE(contains(help.out, "--backend"));
    EXPECT_TRUE(contains(help.out, "\n  spindrift " + command + " "));
    EXPECT_TRUE(contains(spindrift("--help").out, command));
  }
  EXPECT_TRUE(spindrift("--version").out.starts_with("spindrift 0."));
}

TEST_F(Usage, OutputThatCannotBeWrittenIsAFailure) {
  for (const std::string arguments :
       {"gauge --at 0,0 --resolution 16", "gauge --at 0,0 --resolution 16 --frames 0:999",
        "doctor --json --backend cpu", "learn --list", "--version"}) {
    const Outcome outcome = shell("sh -c 'exec \"$0\" " + arguments + " >/dev/full' " + program());
    EXPECT_EQ(outcome.status, 1) << arguments;
    EXPECT_TRUE(contains(outcome.err, "could not be written: No space left")) << arguments;
  }
}

TEST_F(Usage, WithNoDisplayItPointsToHeadless) {
  const Outcome outcome = spindrift("");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.err, "--headless"));
}

TEST_F(Usage, NoCudaLibraryIsLinked) {
  const std::string libraries = spindrift("", "LD_TRACE_LOADED_OBJECTS=1").out;
  EXPECT_TRUE(contains(libraries, "libEGL"));
  for (const char* name : {"libcuda.", "libcudart", "libnvrtc", "libcufft"}) {
    EXPECT_FALSE(contains(libraries, name));
  }
}

}  // namespace
}  // namespace spindrift::test
