#include "tests/bench/usual_ocean.hpp"

#include <fmt/format.h>

#include <bit>
#include <numeric>
#include <set>

namespace spindrift::bench {
namespace {

constexpr std::string_view header = "demos/learn/kernels/usual_ocean.hpp";
constexpr std::string_view advance_type = "spindrift::bench::Advance";
constexpr std::string_view interleave_type = "spindrift::bench::Interleave";
constexpr int cache_line_cells = 8;

std::vector<Texel<float>> wave_pairs(const std::vector<std::complex<float>>& h0, int size) {
  std::vector<Texel<float>> pairs(h0.size());
  for (int cell = 0; cell < std::ssize(h0); ++cell) {
    const int tile = cell - cell % (size * size);
    const int opposite = tile + (-(cell / size) & (size - 1)) * size + (-cell & (size - 1));
    pairs[cell] = {h0[cell].real(), h0[cell].imag(), h0[opposite].real(), -h0[opposite].imag()};
  }
  return pairs;
}

}  // namespace

UsualOcean::UsualOcean(const Rig& rig, const Sea& sea, std::array<fft::Sink, 2> planes,
                       fft::GlShare* share)
    : rig_(rig),
      settings_(sea.settings()),
      size_(settings_.resolution),
      cascades_(static_cast<int>(settings_.tiles.size())),
      planes_(planes),
      share_(share),
      waves_(rig.device(), sea.field_count() / 8),
      grids_(rig.device(), std::size_t{4} * cascades_ * size_ * (size_ + cache_line_cells)),
      advance_(rig.device(), advance_type, header),
      interleave_(rig.device(), interleave_type, header) {
  upload(rig.device(), wave_pairs(sea.amplitudes(), size_), waves_.view());
  if (!rig.on_gpu()) {
    const Advance advance = first_advance(0);
    for (int cell = 0; cell < std::ssize(waves_); ++cell) {
      const Cell place = advance.grids.place(cell);
      frequencies_.push_back(advance.frequency(place, place.z));
    }
  }
}

Advance UsualOcean::first_advance(int gap) const {
  Advance advance{
      .waves = waves_.address(),
      .grids = {grids_.address(), std::countr_zero(static_cast<unsigned>(size_)), size_ + gap},
      .steps = {},
      .chop = static_cast<float>(settings_.chop),
      .seconds = checked_seconds,
      .first_cascade = 0,
      .frequencies = frequencies_.data()};
  for (int cascade = 0; cascade < cascades_; ++cascade) {
    advance.steps[cascade] = static_cast<float>(2 * fft::pi / settings_.tiles[cascade]);
  }
  return advance;
}

std::vector<UsualOcean::Recipe> UsualOcean::recipes() const {
  std::vector<Recipe> all;
  const bool all_peers = rig_.on_gpu() && share_ == nullptr;
  for (const int together : std::set{1, std::gcd(2, cascades_), cascades_}) {
    all.push_back({rig_.peer_name(), together});
    if (all_peers) {
      all.push_back({vkfft, together});
    } else if (!rig_.on_gpu()) {
      all.push_back({rig_.peer_name(), together, cache_line_cells});
    }
  }
  if (all_peers) {
    for (const auto& [on_load, on_store] : {std::pair{true, false}, {false, true}, {true, true}}) {
      all.push_back({cufft_lto, cascades_, 0, on_load, on_store});
    }
  }
  return all;
}

std::vector<Way> UsualOcean::ways(const std::function<Work(Frame)>& use) const {
  std::vector<Way> all;
  for (const Recipe& recipe : recipes()) {
    all.push_back(
        {recipe.peer,
         fmt::format("{} at a time{}{}{}", recipe.together, recipe.gap != 0 ? ", padded rows" : "",
                     recipe.on_load ? ", advance on load" : "",
                     recipe.on_store ? ", interleave on store" : ""),
         rig_.start_planning([this, use, recipe] { return use(plan(recipe)); })});
  }
  return all;
}

void UsualOcean::while_mapped(bool wanted, const Work& work) const {
  if (wanted && share_ != nullptr) {
    share_->while_mapped(std::cref(work));
  } else {
    work();
  }
}

UsualOcean::Frame UsualOcean::plan(const Recipe& recipe) const {
  Advance advance = first_advance(recipe.gap);
  const Grids grids = advance.grids;
  Interleave interleave{grids, {planes_[0], planes_[1]}, 0};

  PeerTransform job{{size_, size_}, 4 * recipe.together, PeerKind::inverse,
                    grids.values,   grids.values,        recipe.gap};
  if (recipe.on_load) {
    job.load.emplace(advance, advance_type, header);
  }
  if (recipe.on_store) {
    job.store.emplace(interleave, interleave_type, header);
  }
  const Work transform =
      recipe.peer == vkfft
          ? rig_.plan_vkfft({{size_, size_}, job.batch, job.from, job.to, /*inverse=*/true})
          : rig_.plan_peer(job);

  const Cell cells{size_, size_, recipe.together};
  // Textures are mapped once, and no sooner than they must be.
  const bool maps_early = recipe.together < cascades_;
  auto run_group = [=, this](float seconds, int first) mutable {
    advance.seconds = seconds;
    advance.first_cascade = interleave.first_cascade = first;
    if (!recipe.on_load) {
      advance_.run_packed(advance, cells);
    }
    transform();
    if (!recipe.on_store) {
      while_mapped(!maps_early, [&] {
        share_ != nullptr ? interleave_.run(interleave, cells)
                          : interleave_.run_packed(interleave, cells);
      });
    }
  };
  return [=, this](float seconds) mutable {
    while_mapped(maps_early, [&] {
      for (int first = 0; first < cascades_; first += cells.z) {
        run_group(seconds, first);
      }
    });
  };
}

}  // namespace spindrift::bench
