#pragma once

#include <array>
#include <functional>
#include <vector>

#include "demos/learn/kernels/usual_ocean.hpp"
#include "spindrift/sea.hpp"
#include "tests/bench/contest.hpp"
#include "tests/bench/step.hpp"

namespace spindrift::bench {

/// The peers' ocean, with the waves of one of our seas.
class UsualOcean {
 public:
  /// Early enough for the peers' phase, a float, to be right. Callbacks have it compiled in.
  static constexpr float checked_seconds = 0.015625;
  /// Computes the sea of a time in seconds.
  using Frame = std::function<void(float)>;

  /// If the planes are textures, `share` maps them, and only the plain library takes part.
  UsualOcean(const Rig& rig, const Sea& sea, std::array<fft::Sink, 2> planes,
             fft::GlShare* share = nullptr);

  /// Starts planning every way that the rig's libraries have. `use` makes the work of each.
  [[nodiscard]] std::vector<Way> ways(const std::function<Work(Frame)>& use) const;

 private:
  struct Recipe {
    std::string peer;
    int together;  ///< Cascades at one time. Fewer may stay in the cache from step to step.
    int gap = 0;   ///< Cells between rows, against a cache's aliasing.
    bool on_load = false;
    bool on_store = false;
  };

  [[nodiscard]] Advance first_advance(int gap) const;
  [[nodiscard]] std::vector<Recipe> recipes() const;
  [[nodiscard]] Frame plan(const Recipe& recipe) const;
  void while_mapped(bool wanted, const Work& work) const;

  const Rig& rig_;
  SeaSettings settings_;
  int size_;
  int cascades_;
  std::array<fft::Sink, 2> planes_;
  fft::GlShare* share_;
  DeviceArray<Texel<float>> waves_;
  DeviceArray<Complex<float>> grids_;
  std::vector<float> frequencies_;
  Step<Advance> advance_;
  Step<Interleave> interleave_;
};

}  // namespace spindrift::bench
