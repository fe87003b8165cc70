#include "fft/cpu/line_plan.hpp"

#include "fft/twiddles.hpp"

namespace spindrift::fft::cpu {

bool is_smooth(int length) { return is_made_of(length, largest_radix); }

template <class T>
LinePlan<T>::LinePlan(int length) {
  const std::vector<int> radices = choose_radices(length, largest_radix);
  const int first_radix = radices.empty() ? 1 : radices.front();
  const Padding padded = Padding::for_first_radix(first_radix);
  twiddles_ = twiddle_table<T>(radices);

  for (const Stage& stage : stages_of(radices)) {
    // The first stage's reads are not evenly spaced once padded, so its inputs wait where it
    // writes.
    const auto reads = [&](int butterfly) {
      return padded(stage.span == 1 ? stage.writes(butterfly) : stage.reads(butterfly));
    };
    std::vector<ButterflyPlaces>& places = places_.emplace_back();
    for (int butterfly = 0; butterfly < stage.butterflies(); ++butterfly) {
      places.push_back({reads(butterfly).first, padded(stage.writes(butterfly)).first,
                        stage.twiddles(butterfly).first});
    }
    stages_.push_back({stage, reads(0).step, padded(stage.writes(0)).step, places.data()});
  }
  const Stage first{length, first_radix, 1};
  for (int index = 0; index < length; ++index) {
    input_places_.push_back(
        padded(first.writes(index % first.butterflies())[index / first.butterflies()]));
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
