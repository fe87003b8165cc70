// NVRTC needs no GPU, so these run wherever there is a toolkit.

#include <fstream>
#include <set>

#include "engine/filter/kernels/passes.hpp"
#include "engine/filter/sources.hpp"
#include "engine/ocean/kernels/foam.hpp"
#include "engine/ocean/kernels/gauge.hpp"
#include "engine/ocean/kernels/wake.hpp"
#include "engine/ocean/sources.hpp"
#include "fft/cuda/block_plan.hpp"
#include "fft/cuda/kernel_cache.hpp"
#include "fft/cuda/libraries.hpp"
#include "fft/cuda/route.hpp"
#include "fft/pass.hpp"
#include "fft/problem.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/scratch_folder.hpp"

namespace spindrift::fft::cuda {
namespace {

struct Card {
  int architecture;
  GpuLimits limits;

  friend std::ostream& operator<<(std::ostream& out, const Card& card) {
    return out << "sm_" << card.architecture;
  }
};

constexpr std::size_t kb = 1024;
constexpr Card turing{75, {64 * kb, 64 * kb, 30, 1024}};
constexpr Card ada{89, {99 * kb, 100 * kb, 60, 1536}};
constexpr Card hopper{90, {227 * kb, 228 * kb, 132, 2048}};
constexpr Card blackwell{120, {99 * kb, 100 * kb, 84, 1536}};

class Compiling : public testing::TestWithParam<Card> {
 protected:
  void SetUp() override {
    try {
      nvrtc_ = std::make_unique<Nvrtc>(chosen_folder({}), 13000, GetParam().architecture);
    } catch (const Error& error) {
      GTEST_SKIP() << error.what();
    }
  }

  static CompileJob for_each_job(const KernelSource& source) {
    return {for_each_kernel(source.type), source, GetParam().architecture};
  }

  template <class Hooks>
  void expect_pass_fits(const KernelSource& source, int length, int busy_lines) const {
    expect_fits(source, plan_blocks(Pass<Hooks>::shape(length, busy_lines), GetParam().limits));
  }

  template <class Hooks>
  void expect_any_load_fits(const KernelSource& source, int length) const {
    std::set<std::string> seen;
    for (const BlockPlan& plan :
         plan_for_any_load(Pass<Hooks>::shape(length, 0), GetParam().limits)) {
      if (seen.insert(plan.kernel(source.type)).second) {
        expect_fits(source, plan);
      }
    }
  }

  void expect_fits(const KernelSource& source, const BlockPlan& plan) const {
    EXPECT_LE(plan.shared_bytes, GetParam().limits.shared_per_block);
    EXPECT_LE(plan.threads * plan.lines, 1024);
    std::string report;
    nvrtc().compile({plan.kernel(source.type), source, GetParam().architecture}, &report);
    EXPECT_THAT(report, testing::HasSubstr(" 0 bytes stack frame")) << plan.kernel(source.type);
  }

  [[nodiscard]] const Nvrtc& nvrtc() const { return *nvrtc_; }

 private:
  std::unique_ptr<Nvrtc> nvrtc_;
};

INSTANTIATE_TEST_SUITE_P(, Compiling, testing::Values(turing, ada, hopper, blackwell),
                         testing::PrintToStringParamName());

TEST_P(Compiling, OceanPassesFitSharedMemoryAndKeepValuesInRegisters) {
  for (int length = 16; length <= 4096; length *= 2) {
    expect_any_load_fits<ocean::ColumnPass>(ocean::sources::column_pass, length);
    expect_any_load_fits<ocean::DeepColumnPass>(ocean::sources::deep_column_pass, length);
    expect_any_load_fits<ocean::RowPass>(ocean::sources::row_pass, length);
  }
}

TEST_P(Compiling, FoamGaugeAndWakePassesFitAtEveryScale) {
  using namespace ocean;
  for (const int length : {16, 512, 4096}) {
    expect_pass_fits<FoamColumns>(sources::foam_columns, length, 4 * length);
    expect_pass_fits<FoamRows>(sources::foam_rows, length, 4 * length);
    expect_pass_fits<RateColumns>(sources::rate_columns, length, 4 * length);
    expect_pass_fits<RateRows>(sources::rate_rows, length, 4 * length);
    expect_pass_fits<WakeOut>(sources::wake_out, length, length);
    expect_pass_fits<WakeTurn>(sources::wake_turn, length, length);
    expect_pass_fits<WakeBack>(sources::wake_back, length, length);
  }
}

TEST_P(Compiling, FilterPassesFitAtEveryScale) {
  using namespace filter;
  constexpr int floats =
      PixelCode::of(PixelCode::float32, 4, false, PixelCode::ignored, false).bits;
  constexpr int bytes = PixelCode::of(PixelCode::uint8, 4, true, PixelCode::straight, true).bits;
  for (const int length : {18, 1120, 1152, 2048, 8400}) {
    expect_pass_fits<RowsOut<3>>(sources::pass(sources::rows_out_type(3, floats)), length, length);
    expect_pass_fits<Columns<>>(sources::columns(length < 2000), 5 * length, length);
    expect_pass_fits<RowsBack<4>>(
        sources::pass(sources::rows_back_type(4, bytes, bytes, length < 2000)), length, length);
  }
}

TEST_P(Compiling, EachKindOfPlainTransformHasARouteThatFits) {
  const std::vector<std::vector<std::size_t>> shapes{
      {640, 640}, {639, 639},  {1024, 1366}, {1080, 1920}, {100, 100, 100}, {1 << 20},
      {100'003},  {1'000'000}, {64, 64},     {4096},       {4000, 6000},    {128, 6144}};
  bool inverse = false;
  for (const std::vector<std::size_t>& shape : shapes) {
    inverse = !inverse;
    const std::optional<Route> route = find_route(
        make_problem({.shape = shape}, detail::PlanKind::complex, inverse, sizeof(float)),
        GetParam().limits, 40 << 20);
    ASSERT_TRUE(route) << testing::PrintToString(shape);
    for (const Leg& leg : route.value_or(Route{}).legs) {
      expect_fits({leg.hooks, Leg::header, nullptr}, plan_blocks(leg.shape, GetParam().limits));
    }
  }
}

TEST_P(Compiling, EachForEachGivesMachineCode) {
  for (const KernelSource& source :
       {ocean::sources::fill_wave_table, ocean::sources::list_amplitudes,
        ocean::sources::store_foam, ocean::sources::blend_foam, ocean::sources::survey,
        ocean::sources::fill_wake_table, ocean::sources::store_wake, ocean::sources::sum_variance,
        ocean::sources::halve, filter::sources::lay_kernel, filter::sources::apply_factor,
        filter::sources::store_gain, filter::sources::convert, filter::sources::compare,
        filter::sources::fold_back, filter::sources::brightness, filter::sources::draw_spectrum,
        restage_source(true)}) {
    EXPECT_THAT(nvrtc().compile(for_each_job(source)).image, testing::StartsWith("\177ELF"));
  }
}

using Caching = Compiling;
INSTANTIATE_TEST_SUITE_P(, Caching, testing::Values(turing), testing::PrintToStringParamName());

TEST_P(Caching, CompilesOnceForEachKey) {
  const test::ScratchFolder folder;
  CompileJob job = for_each_job(ocean::sources::halve);
  const Cubin first = KernelCache(nvrtc(), folder.path()).get(job);
  KernelCache cache(nvrtc(), folder.path());
  EXPECT_EQ(cache.get(job).image, first.image);
  EXPECT_EQ(cache.get(job).function, first.function);
  EXPECT_EQ(cache.compilations(), 0);

  job.architecture = ada.architecture;
  EXPECT_NE(cache.get(job).image, first.image);
  job.source.files = [] {
    SourceFiles files = spindrift::kernel_files();
    files.emplace("other.hpp", "");
    return files;
  };
  cache.get(job);
  EXPECT_EQ(cache.compilations(), 2);
}

TEST_P(Caching, ADamagedOrUnwritableCacheOnlyCostsTime) {
  const test::ScratchFolder folder;
  const CompileJob job = for_each_job(ocean::sources::halve);
  KernelCache cache(nvrtc(), folder.path());
  const Cubin first = cache.get(job);
  const std::filesystem::path file = *std::filesystem::directory_iterator(folder.path());

  resize_file(file, file_size(file) / 2);
  EXPECT_EQ(cache.get(job).image, first.image);
  std::fstream(file).seekp(1000) << "damage";
  EXPECT_EQ(cache.get(job).image, first.image);
  cache.get(job);
  EXPECT_EQ(cache.compilations(), 3);

  EXPECT_EQ(KernelCache(nvrtc(), file / "below a file").get(job).image, first.image);
}

TEST_P(Caching, ACompileErrorCarriesTheCompilersWords) {
  CompileJob job = for_each_job(ocean::sources::halve);
  job.kernel = for_each_kernel("NoSuchBody");
  EXPECT_THAT([&] { nvrtc().compile(job); }, test::fails_with(ErrorKind::failed, "NoSuchBody"));
}

}  // namespace
}  // namespace spindrift::fft::cuda
