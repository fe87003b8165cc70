#include <fmt/format.h>

#include "spindrift/sea.hpp"
#include "spindrift/spectrum.hpp"
#include "tests/bench/usual_ocean.hpp"
#include "tests/support/sea_reference.hpp"

namespace spindrift::bench {

namespace {

constexpr float seconds = UsualOcean::checked_seconds;

Measurement measure(const Rig& rig, const SeaSettings& settings) {
  const int size = settings.resolution;
  Sea sea(rig.device(), settings);
  const Outputs<float> outputs(rig.device(), sea.field_count());
  const DeviceArray<float>& output = outputs.theirs;
  const UsualOcean usual(rig, sea,
                         {fft::Sink{output.address(), 0, size, size, false},
                          fft::Sink{output.address() + output.size() / 2, 0, size, size, false}});
  const std::vector<Way> ways =
      usual.ways([](const UsualOcean::Frame& frame) { return [frame] { frame(seconds); }; });

  const Work ours = [&] { sea.write(seconds, outputs.ours.view()); };
  Contest contest(rig, ours, outputs.check(rig.device()));
  contest.enter(ways);
  return contest.finish();
}

/// A change of the wind, in the costliest kind of sea. It has no peer.
Measurement measure_spectrum(const Rig& rig) {
  const SeaSettings settings{.spectrum = Spectrum::tma,
                             .spreading = Spreading::hasselmann,
                             .depth = 20,
                             .swell_height = 2,
                             .loop = 60,
                             .resolution = 1024};
  Sea sea(rig.device(), settings);
  return {rig.race({[&] { sea.change(settings); }})[0], {}, 0};
}

/// The default sea's tiles, or as many in the same spirit.
std::vector<double> tiles_for(int cascades) {
  std::vector<double> tiles = SeaSpectrum({}).settings().tiles;
  if (cascades != std::ssize(tiles)) {
    tiles.resize(1);
    while (std::ssize(tiles) < cascades) {
      tiles.push_back(tiles.back() / 2.3);
    }
  }
  return tiles;
}

}  // namespace

std::vector<Case> ocean_cases() {
  struct Size {
    std::string_view backend;
    int cascades;
    int resolution;
  };
  std::vector<Case> cases{{"gpu/spectrum/4x1024", measure_spectrum},
                          {"cpu/spectrum/4x1024", measure_spectrum}};
  for (const Size size : {Size{"gpu", 4, 256},
                          {"gpu", 4, 512},
                          {"gpu", 4, 1024},
                          {"gpu", 4, 2048},
                          {"gpu", 1, 128},
                          {"gpu", 1, 4096},
                          {"gpu", 8, 512},
                          {"cpu", 4, 256},
                          {"cpu", 4, 512},
                          {"cpu", 1, 128},
                          {"cpu", 2, 1024}}) {
    const auto name = [&](std::string_view kind) {
      return fmt::format("{}/{}/{}x{}", size.backend, kind, size.cascades, size.resolution);
    };
    // A real sea, whose larger tiles hold narrow bands of waves, and the worst case: every bin
    // full.
    cases.push_back({name("ocean"), [size](const Rig& rig) {
                       return measure(
                           rig, {.resolution = size.resolution, .tiles = tiles_for(size.cascades)});
                     }});
    if (size.cascades > 1) {
      cases.push_back({name("ocean-dense"), [size](const Rig& rig) {
                         return measure(
                             rig, test::white_sea(size.resolution, tiles_for(size.cascades), 1));
                       }});
    }
  }
  return cases;
}

}  // namespace spindrift::bench
