#include "fft/cpu/line_plan.hpp"

#include "fft/twiddles.hpp"

namespace spindrift::fft::cpu {
namespace {

/// Where an input must start so that each butterfly finds its values where it will write them. The
/// load scatters anyway, so this is free, and a line then needs half the cache.
int digits_reversed(int index, std::span<const Stage> stages) {
  int place = 0;
  for (const Stage& stage : stages) {
    place += index / (stage.butterflies() / stage.span) % stage.radix * stage.span;
  }
  return place;
}

}  // namespace

bool is_smooth(int length) { return is_made_of(length, largest_radix); }

template <class T>
LinePlan<T>::LinePlan(int length) {
  const std::vector<int> radices = choose_radices(length, largest_radix);
  const Padding padded = Padding::for_first_radix(radices.empty() ? 1 : radices.front());
  twiddles_ = twiddle_table<T>(radices);

  const std::vector<Stage> stages = stages_of(radices);
  for (const Stage& stage : stages) {
    std::vector<ButterflyPlaces>& places = places_.emplace_back();
    for (int butterfly = 0; butterfly < stage.butterflies(); ++butterfly) {
      places.push_back({padded(stage.writes(butterfly)).first, stage.twiddles(butterfly).first});
    }
    stages_.push_back({stage, padded(stage.writes(0)).step, places.data()});
  }
  for (int index = 0; index < length; ++index) {
    input_places_.push_back(padded(digits_reversed(index, stages)));
    output_places_.push_back(padded(index));
  }
  // The last square of a store along the line may reach past its end.
  output_places_.resize(length + lanes_of(InstructionSet::avx512, sizeof(T)), 0);
  tables_ = {.length = length,
             .padded_length = padded(length),
             .stage_count = static_cast<int>(stages_.size()),
             .stages = stages_.data(),
             .input_places = input_places_.data(),
             .output_places = output_places_.data(),
             .twiddles = twiddles_.data()};
}

template class LinePlan<float>;
template class LinePlan<double>;

}  // namespace spindrift::fft::cpu
