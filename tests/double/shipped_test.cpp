#include <fstream>

#include "demos/platform/headless_context.hpp"
#include "spindrift/filter.hpp"
#include "spindrift/gauge.hpp"
#include "spindrift/plan.hpp"
#include "spindrift/precompile.hpp"
#include "spindrift/renderer.hpp"
#include "spindrift/wake.hpp"
#include "tests/double/on_double.hpp"
#include "tests/embed/c_support.hpp"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// The double has the limits of sm_86 and sm_89.
class Shipped : public OnDouble {
 protected:
  void SetUp() override {
    OnDouble::SetUp();
    cuda_double::set({.architecture = 86});
  }

  void ship(std::vector<int> resolutions, std::vector<int> architectures = {86}) const {
    precompile({kernels(), std::move(architectures), std::move(resolutions), folder("no-driver")});
  }

  [[nodiscard]] DeviceOptions without_nvrtc(Backend backend = Backend::cuda) const {
    DeviceOptions wanted = options({.kernel_folder = kernels()}, "no-nvrtc");
    wanted.backend = backend;
    return wanted;
  }

  [[nodiscard]] Device compiler() const {
    return Device(options({.kernel_folder = kernels(), .compile_for = 86}, "no-driver"));
  }

  void expect_the_cpu_to_be_chosen(const std::string& words) const {
    EXPECT_THAT([&] { Device{without_nvrtc()}; }, fails_with(ErrorKind::unavailable, words));
    const DeviceInfo info = Device(without_nvrtc(Backend::automatic)).info();
    EXPECT_EQ(info.backend, Backend::cpu);
    EXPECT_THAT(info.reason, AllOf(HasSubstr(words), HasSubstr(kernels().string()),
                                   HasSubstr("spindrift-precompile")));
  }

  [[nodiscard]] const std::filesystem::path& kernels() const { return kernels_.path(); }

 private:
  ScratchFolder kernels_;
};

TEST_F(Shipped, ServeEverySeaOfTheirSizesWithoutNvrtc) {
  ship({16, 256}, {75, 86});
  const Device device(without_nvrtc(Backend::automatic));
  ASSERT_EQ(device.info().backend, Backend::cuda) << device.info().reason;
  EXPECT_EQ(device.info().nvrtc_version, 0);
  // The columns of one tile leave the double's GPU idle, and those of eight fill it.
  for (const SeaSettings& settings :
       {SeaSettings{.resolution = 16}, SeaSettings{.resolution = 256, .tiles = {100}},
        SeaSettings{.resolution = 256, .tiles = {1e4, 9e3, 8e3, 7e3, 6e3, 5e3, 4e3, 3e3}}}) {
    Sea sea(device, settings);
    std::vector<float> fields(sea.field_count());
    std::vector<float> foam(fields.size() / 8);
    sea.read(1, fields, foam);
    EXPECT_EQ(sea.amplitudes().size(), foam.size());
    Wake wake(device, {.resolution = settings.resolution});
    wake.advance(0.1, {});
    Gauge gauge(device, settings);
    gauge.add(wake);
    EXPECT_EQ(gauge.ask(std::array{Place{}}, 1).water().size(), 1);
  }
  EXPECT_NO_THROW(ComplexPlan<double>(device, Direction::inverse, {.shape = {8}}));
}

TEST_F(Shipped, ServeTheOceanAndTheRendererMappedOrCopied) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "The renderer draws, and the sanitizer cannot see how Mesa orders its threads.";
#endif
  ship({16});
  const demo::HeadlessContext context;
  for (const int register_error : {0, 304}) {
    cuda_double::set({.architecture = 86, .register_error = register_error});
    const Engine engine({.gl_loader = demo::HeadlessContext::loader(), .device = without_nvrtc()});
    Ocean ocean(engine, {.resolution = 16});
    ocean.update(1);
    EXPECT_EQ(ocean.sharing(), register_error == 0 ? Sharing::mapped : Sharing::copied);
    Wake(engine, {.resolution = 16}).publish();
    for (const RenderQuality quality :
         {RenderQuality::low, RenderQuality::medium, RenderQuality::high}) {
      EXPECT_NO_THROW(Renderer(engine, quality));
    }
  }
}

TEST_F(Shipped, AMissIsNamedWithoutNvrtcAndCompiledWithIt) {
  ship({16});
  const Device device(without_nvrtc());
  Sea sea(device, {.resolution = 16});
  EXPECT_THAT([&] { sea.change({.resolution = 64}); },
              AllOf(fails_with(ErrorKind::unavailable, "lacks a kernel for this size"),
                    fails_with(ErrorKind::unavailable, "NVRTC was not found")));
  EXPECT_EQ(sea.settings().resolution, 16);

  const Device with_nvrtc(options({.kernel_folder = kernels()}));
  Sea other(with_nvrtc, {.resolution = 16});
  EXPECT_EQ(with_nvrtc.state().compilations, 0);
  other.change({.resolution = 64});
  EXPECT_GT(with_nvrtc.state().compilations, 0);
}

TEST_F(Shipped, ForAnotherCardOrANewerDriverLeaveTheCpu) {
  ship({16});
  cuda_double::set({.architecture = 89});
  expect_the_cpu_to_be_chosen("for sm_89");
  cuda_double::set({.driver_version = 12080, .architecture = 86});
  expect_the_cpu_to_be_chosen("a driver of CUDA 12.8");
  cuda_double::set({.driver_version = 14000, .architecture = 86});
  EXPECT_NO_THROW(Sea(Device(without_nvrtc()), {.resolution = 16}));
}

TEST_F(Shipped, ThatAreDamagedNeverReachTheDriverAndAreCompiledAgain) {
  ship({16});
  for (const auto& file : std::filesystem::directory_iterator(kernels() / "sm_86-cuda13")) {
    std::ofstream(file.path(), std::ios::app) << "damage";
  }
  expect_the_cpu_to_be_chosen("has no kernels");
  ship({16});
  EXPECT_NO_THROW(Sea(Device(without_nvrtc()), {.resolution = 16}));
}

TEST_F(Shipped, AHostAddsItsFilterOnADeviceThatOnlyCompiles) {
  const FilterOptions picture{.width = 300, .height = 200};
  const FilterSettings settings{.operations = {LensBlur{5}, Bloom{}}};
  const Device first = compiler();
  const Filter compiled(first, picture, settings);
  EXPECT_GT(first.state().compilations, 2);
  const Device second = compiler();
  const Filter found(second, picture, settings);
  EXPECT_EQ(second.state().compilations, 0);
  EXPECT_NO_THROW(Filter(Device(without_nvrtc()), picture, settings));

  EXPECT_THAT([&] { return Sea(first, {.resolution = 16}).resolved_height(); },
              fails_with(ErrorKind::invalid_input, "only compiles"));
}

TEST_F(Shipped, AreMadeAndUsedFromCInALentContext) {
  const SpindriftSeaSettings settings = small_c_sea();
  const std::filesystem::path with_nvrtc = folder("no-driver");
  const std::filesystem::path with_driver = folder("no-nvrtc");
  auto given = fresh(spindrift_device_options_init);
  given.backend = SPINDRIFT_BACKEND_CUDA;
  given.kernel_folder = kernels().c_str();
  given.library_folder = with_nvrtc.c_str();
  given.cuda_compile_for = 86;
  SPINDRIFT_MAKE(sea, SPINDRIFT_MAKE(device, &given).get(), &settings);

  const Device host(options({.private_context = true}));
  given.library_folder = with_driver.c_str();
  given.cuda_compile_for = 0;
  given.cuda_context = host.cuda_context();
  given.cuda_stream = host.cuda_stream();
  const auto device = SPINDRIFT_MAKE(device, &given);
  const auto sea = SPINDRIFT_MAKE(sea, device.get(), &settings);
  SpindriftDeviceInfo info;
  call(spindrift_device_info, device.get(), &info, sizeof info);
  EXPECT_EQ(info.cuda_context, host.cuda_context());
  EXPECT_EQ(info.cuda_stream, host.cuda_stream());
  EXPECT_GT(info.memory_in_use, 0);
}

TEST_F(Shipped, WrongRequestsAreRefusedByName) {
  EXPECT_THAT([&] { ship({16}, {85}); }, fails_with(ErrorKind::invalid_input, "sm_85"));
  EXPECT_THAT([&] { ship({100}); }, fails_with(ErrorKind::invalid_input, "resolution"));
  EXPECT_THAT([&] { ship({16}, {}); }, fails_with(ErrorKind::invalid_input, "an architecture"));
  EXPECT_THAT([&] { ship({16}, {61}); }, fails_with(ErrorKind::unavailable, "sm_61"));
  EXPECT_THAT([&] { Device({.cuda = {.kernel_folder = kernels(), .compile_for = 86}}); },
              fails_with(ErrorKind::invalid_input, "Backend::cuda"));
  EXPECT_TRUE(is_empty(kernels()));
  std::ofstream(kernels() / "sm_86-cuda13") << "A file in the folder's place.";
  EXPECT_THAT([&] { ship({16}); }, fails_with(ErrorKind::failed, "could not be written"));
}

}  // namespace
}  // namespace spindrift::test
