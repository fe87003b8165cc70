#include "spindrift/plan.hpp"

#include <cmath>
#include <future>
#include <numbers>

#include "tests/support/devices.hpp"
#include "tests/support/plan_check.hpp"

namespace spindrift::test {
namespace {

using Number = std::complex<float>;

void expect_every_kind_right(const Device& device, Trial trial) {
  for (const Kind kind : all_kinds) {
    trial.kind = kind;
    expect_right<float>(device, trial);
    expect_right<double>(device, trial);
  }
}

Trial random_trial(std::mt19937& random) {
  const auto below = [&](std::size_t end) -> std::size_t { return random() % end; };
  Trial trial{.kind = all_kinds[below(4)],
              .options = {.shape = std::vector<std::size_t>(1 + below(3)),
                          .batch = 1 + below(2) * below(20),
                          .scaling = static_cast<Scaling>(below(3))},
              .in_place = below(3) == 0,
              .host_memory = below(4) == 0,
              .input_offset = below(2) * below(9),
              .output_offset = below(2) * below(9)};
  std::vector<std::size_t>& shape = trial.options.shape;
  constexpr std::size_t longest[] = {3000, 90, 24};
  std::size_t rows = 1;
  for (std::size_t& length : shape) {
    length = 1 + below(below(4) == 0 ? 3 : longest[shape.size() - 1]);
    rows *= length;
  }
  rows /= shape.back();

  const auto strides = [&](std::size_t width) {
    const std::size_t row = width + below(2) * below(7);
    return Strides{row, rows * row + below(2) * below(7)};
  };
  const bool complex = trial.kind <= Kind::inverse;
  const Strides spectrum = strides(complex ? shape.back() : shape.back() / 2 + 1);
  const std::size_t factor = complex ? 1 : 2;
  const Strides signal = trial.in_place ? Strides{factor * spectrum.row, factor * spectrum.batch}
                                        : strides(shape.back());
  trial.options.input = trial.kind == Kind::complex_to_real ? spectrum : signal;
  trial.options.output = trial.kind == Kind::complex_to_real ? signal : spectrum;
  return trial;
}

using PlanAccuracy = OnTargets;
SPINDRIFT_RUN_ON(PlanAccuracy, all_targets());

TEST_P(PlanAccuracy, RandomShapesStridesAndOffsets) {
  const Device device(options());
  std::mt19937 random(2024);
  for (int count = 0; count < 200; ++count) {
    expect_right<float>(device, random_trial(random));
    expect_right<double>(device, random_trial(random));
  }
}

TEST_P(PlanAccuracy, LongLinesSmoothCompositeAndPrime) {
  const Device device(options());
  for (const std::size_t length : {1 << 17, 50'625, 2 * 10'007, 131 * 257, 65'537}) {
    expect_every_kind_right(device, {.options = {.shape = {length}}});
  }
  expect_every_kind_right(device, {.options = {.shape = {16'411, 3}}, .input_offset = 1});
}

/// Each layout both ways, in and out of place, at odd and even offsets.
void expect_layouts_right(const Device& device, const std::vector<PlanOptions>& layouts) {
  std::size_t turn = 0;
  for (const PlanOptions& layout : layouts) {
    for (const std::size_t offset : {0, 1, 2}) {
      ++turn;
      expect_right<float>(device, {.kind = turn % 2 == 0 ? Kind::forward : Kind::inverse,
                                   .options = layout,
                                   .in_place = turn % 4 < 2,
                                   .input_offset = offset,
                                   .output_offset = offset});
    }
  }
}

/// These sizes take a GPU's own passes, which are planned by its shared memory.
using LargePlans = OnTargets;
SPINDRIFT_RUN_ON(LargePlans, backends_and_small_gpu());

TEST_P(LargePlans, Pictures) {
  expect_layouts_right(
      Device(options()),
      {{.shape = {1080, 250}, .scaling = Scaling::ortho},
       {.shape = {1125, 243}},
       {.shape = {4000, 405}, .input = {.row = 407}, .output = {.row = 407}},
       {.shape = {1080, 251}},
       {.shape = {263, 1366}, .scaling = Scaling::forward},
       {.shape = {213, 256}, .batch = 5, .input = {.row = 257}, .output = {.row = 257}},
       {.shape = {2048, 128}, .input = {.row = 131}, .output = {.row = 131}},
       {.shape = {140, 448}, .batch = 5, .input = {.row = 450}, .output = {.row = 450}}});
}

TEST_P(LargePlans, Volumes) {
  expect_layouts_right(Device(options()),
                       {{.shape = {64, 67, 70}, .scaling = Scaling::ortho},
                        {.shape = {71, 64, 64}, .batch = 2},
                        {.shape = {64, 64, 64}, .input = {.row = 65}, .output = {.row = 65}}});
}

TEST_P(LargePlans, LongLinesAndManyShortOnes) {
  const Strides apart{.batch = 100'001};
  expect_layouts_right(
      Device(options()),
      {{.shape = {1 << 18}, .scaling = Scaling::ortho},
       {.shape = {91'125}, .batch = 3, .input = apart, .output = apart},
       {.shape = {16'411}, .batch = 2, .input = apart, .output = apart},
       {.shape = {100'003}, .scaling = Scaling::forward},
       {.shape = {6000}, .batch = 60},
       {.shape = {6144}, .batch = 60},
       {.shape = {509}, .batch = 520, .input = {.batch = 511}, .output = {.batch = 511}}});
}

/// Split into parts, which can run side by side.
class PlanAtEveryLength : public testing::TestWithParam<std::tuple<Target, int>> {
 public:
  static constexpr int parts = 16;
};
INSTANTIATE_TEST_SUITE_P(, PlanAtEveryLength,
                         testing::Combine(testing::ValuesIn(both_backends()),
                                          testing::Range(0, PlanAtEveryLength::parts)),
                         [](const auto& each) {
                           return std::get<0>(each.param).name + "_" +
                                  std::to_string(std::get<1>(each.param));
                         });

TEST_P(PlanAtEveryLength, To1024) {
  const auto& [target, part] = GetParam();
  SPINDRIFT_SKIP_WITHOUT(target.options);
  const Device device(target.options);
  for (std::size_t length = 1 + part; length <= 1024; length += parts) {
    expect_every_kind_right(device, {.options = {.shape = {length}}});
    if (target.options.backend == Backend::cpu) {  // It splits one line, and bundles several.
      expect_every_kind_right(device, {.options = {.shape = {length}, .batch = 5}});
    }
  }
}

using Plans = OnTargets;
SPINDRIFT_RUN_ON(Plans, both_backends());

TEST_P(Plans, Size639x639) {
  expect_every_kind_right(Device(options()), {.options = {.shape = {639, 639}}});
}

TEST_P(Plans, Size640x640) {
  expect_every_kind_right(Device(options()), {.options = {.shape = {640, 640}}});
}

TEST_P(Plans, Size256x128) {
  expect_every_kind_right(Device(options()), {.options = {.shape = {256, 128}}});
}

TEST_P(Plans, ABatchOf50AtAnOddOffset) {
  for (const std::size_t width : {32, 33}) {
    expect_every_kind_right(
        Device(options()),
        {.options = {.shape = {31, width}, .batch = 50}, .input_offset = 1, .output_offset = 3});
  }
}

TEST_P(Plans, TheSecondSliceOfA2x35x35x35RealArray) {
  expect_right<float>(Device(options()), {.kind = Kind::real_to_complex,
                                          .options = {.shape = {35, 35, 35}},
                                          .input_offset = 35 * 35 * 35});
}

TEST_P(Plans, ImaginaryPartsAtDcAndNyquistAreIgnoredAtEverySize) {
  const Device device(options());
  for (std::size_t length = 2; length <= 16'384; length *= 2) {
    expect_right<float>(device, {.kind = Kind::complex_to_real, .options = {.shape = {length}}});
    std::vector<Number> spectrum(length / 2 + 1);
    spectrum.front() = spectrum.back() = {0, 1e30F};
    std::vector<float> signal(length, 1);
    ComplexToRealPlan<float>(device, {.shape = {length}}).run(spectrum, signal);
    EXPECT_THAT(signal, testing::Each(0.0F)) << length;
  }
}

TEST_P(Plans, ACosineOn64x32GivesTwoBinsOf1024) {
  std::vector<Number> grid(32 * 64);
  for (int n = 0; n < 32 * 64; ++n) {
    const int row = n / 64;
    grid[n] = static_cast<float>(std::cos(2 * std::numbers::pi * (3 * n / 64.0 + 5 * row / 32.0)));
  }
  ComplexPlan<float>(Device(options()), Direction::forward, {.shape = {32, 64}}).run_in_place(grid);
  for (int n = 0; n < 32 * 64; ++n) {
    const bool peak = n == 5 * 64 + 3 || n == (32 - 5) * 64 + 64 - 3;
    ASSERT_NEAR(std::abs(grid[n]), peak ? 1024 : 0, 1e-3) << n;
  }
}

TEST_P(Plans, InvertingASpectrumTwiceGivesTheSameAndLeavesItAlone) {
  const Device device(options());
  const ComplexToRealPlan<float> plan(device, {.shape = {48, 50}});
  const std::vector<Number> values = noise<Number>(plan.input_size(), 1);
  const DeviceArray<Number> spectrum(device, values.size());
  const DeviceArray<float> signal(device, plan.output_size());
  upload(device, values, spectrum.view());
  std::vector<std::vector<float>> results(2, std::vector<float>(signal.size()));
  for (std::vector<float>& result : results) {
    plan.run(spectrum.view(), signal.view());
    download(device, signal.view(), result);
  }
  EXPECT_EQ(results[0], results[1]);
  std::vector<Number> after(values.size());
  download(device, spectrum.view(), after);
  EXPECT_EQ(after, values);
}

TEST_P(Plans, ANanStaysInItsOwnItemOfABatch) {
  const RealToComplexPlan<float> plan(Device(options()), {.shape = {64}, .batch = 4});
  std::vector<float> signal = noise<float>(plan.input_size(), 1);
  signal[64 + 5] = std::nanf("");
  std::vector<Number> spectrum(plan.output_size());
  plan.run(signal, spectrum);
  for (int n = 0; n < 4 * 33; ++n) {
    EXPECT_EQ(std::isnan(std::abs(spectrum[n])), n / 33 == 1) << n;
  }
}

TEST_P(Plans, RunningNeitherAllocatesNorWaits) {
  const Device device(options());
  const ComplexToRealPlan<float> plan(device, {.shape = {71, 90}, .output = {.row = 100}});
  const DeviceArray<Number> spectrum(device, plan.input_size());
  const DeviceArray<float> signal(device, plan.output_size());
  upload(device, noise<Number>(spectrum.size(), 1), spectrum.view());
  const DeviceState before = device.state();
  plan.run(spectrum.view(), signal.view());
  EXPECT_EQ(device.state().allocations, before.allocations);
  EXPECT_EQ(device.state().host_waits, before.host_waits);
}

TEST_P(Plans, EightThreadsMatchSerialRunsBitForBit) {
  const Device device(options());
  const PlanOptions shape{.shape = {96, 100}};
  const ComplexPlan<float> shared(device, Direction::forward, shape);
  const auto transform = [](const ComplexPlan<float>& plan, const std::vector<Number>& input) {
    std::vector<Number> output(input.size());
    plan.run(input, output);
    return output;
  };
  std::vector<std::vector<Number>> inputs;
  std::vector<std::vector<Number>> serial;
  serial.reserve(8);
  for (unsigned thread = 0; thread < 8; ++thread) {
    serial.push_back(transform(shared, inputs.emplace_back(noise<Number>(96 * 100, thread))));
  }
  std::vector<std::future<int>> mismatches;
  mismatches.reserve(8);
  for (int thread = 0; thread < 8; ++thread) {
    mismatches.push_back(std::async(std::launch::async, [&, thread] {
      const ComplexPlan<float> own(device, Direction::forward, shape);
      int count = 0;
      for (int run = 0; run < 1000; ++run) {
        count += transform(run % 2 == 0 ? own : shared, inputs[thread]) != serial[thread] ? 1 : 0;
      }
      return count;
    }));
  }
  for (std::future<int>& count : mismatches) {
    EXPECT_EQ(count.get(), 0);
  }
}

}  // namespace
}  // namespace spindrift::test
