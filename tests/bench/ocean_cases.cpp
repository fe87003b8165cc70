#include <fmt/format.h>

#include <bit>

#include "fft/pass.hpp"
#include "spindrift/sea.hpp"
#include "tests/bench/kernels/usual_ocean.hpp"
#include "tests/bench/rig.hpp"
#include "tests/support/error_norm.hpp"
#include "tests/support/sea_reference.hpp"

namespace spindrift::bench {

namespace {

// Early enough for the peer's phase, a float, to be right.
constexpr float seconds = 0.015625;
constexpr std::string_view header = "tests/bench/kernels/usual_ocean.hpp";

std::vector<WavePair> wave_pairs(const std::vector<std::complex<float>>& h0, int size) {
  std::vector<WavePair> pairs(h0.size());
  for (int cell = 0; cell < std::ssize(h0); ++cell) {
    const int tile = cell - cell % (size * size);
    const int opposite = tile + (-(cell / size) & (size - 1)) * size + (-cell & (size - 1));
    pairs[cell] = {{h0[cell].real(), h0[cell].imag()}, {h0[opposite].real(), -h0[opposite].imag()}};
  }
  return pairs;
}

Measurement measure(const Rig& rig, const SeaSettings& settings) {
  const Device& device = rig.device();
  const int size = settings.resolution;
  const int cascades = static_cast<int>(settings.tiles.size());
  Sea sea(device, settings);
  const DeviceArray<float> ours(device, sea.field_count());
  const DeviceArray<float> theirs(device, sea.field_count());

  const DeviceArray<WavePair> waves(device, sea.field_count() / 8);
  upload(device, wave_pairs(sea.amplitudes(), size), waves.view());
  const DeviceArray<std::complex<float>> grids(device, 4 * waves.size());
  const Work transform = rig.plan_peer(
      {{size, size}, 4 * cascades, PeerKind::inverse, grids.address(), grids.address()});
  const fft::ForEach<Advance> advance(device, {"spindrift::bench::Advance", header, kernel_files});
  const fft::ForEach<Interleave> interleave(device,
                                            {"spindrift::bench::Interleave", header, kernel_files});
  Advance step{.waves = waves.address(),
               .grids = reinterpret_cast<Complex<float>*>(grids.address()),
               .steps = {},
               .chop = static_cast<float>(settings.chop),
               .seconds = seconds,
               .size_bits = std::countr_zero(static_cast<unsigned>(size))};
  for (int cascade = 0; cascade < cascades; ++cascade) {
    step.steps[cascade] = static_cast<float>(2 * fft::pi / settings.tiles[cascade]);
  }
  const Interleave gather{step.grids, reinterpret_cast<fft::Texel<float>*>(theirs.address()),
                          size * size, cascades};

  const auto usual = [&] {
    advance.run(step, {size * size, 1, cascades});
    transform();
    interleave.run(gather, {size * size, 1, cascades});
  };
  const std::vector<double> times = rig.race({[&] { sea.write(seconds, ours.view()); }, usual});
  return {times[0],
          {{rig.peer_name(), times[1]}},
          test::relative_error(on_host(device, ours), on_host(device, theirs))};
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
  std::vector<double> tiles = SeaSettings().tiles;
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
