#include "demos/learn/trace/budget.hpp"

#include <bit>
#include <cmath>

#include "demos/learn/kernels/roofs.hpp"
#include "demos/learn/kernels/usual_ocean.hpp"
#include "demos/learn/trace/cufft_plan.hpp"
#include "demos/learn/trace/gpu_runs.hpp"
#include "engine/ocean/kernels/passes.hpp"
#include "spindrift/error.hpp"
#include "spindrift/sea.hpp"

namespace spindrift::learn {
namespace {

constexpr int side = budget_resolution;
constexpr int grids_of_a_cascade = 4;  // Two real fields in each.
constexpr int grids = grids_of_a_cascade * budget_cascades;
constexpr float seconds = 0.015625;  // Early enough for a float's phase.

std::unique_ptr<fft::Kernel> make_for_each(const Device& gpu, std::string_view type) {
  const char* header = type.starts_with("spindrift::bench") ? "demos/learn/kernels/usual_ocean.hpp"
                                                            : "demos/learn/kernels/roofs.hpp";
  return gpu.executor()->make_for_each({{type, header, kernel_files}, nullptr});
}

/// With the same wave in every bin, the fused passes have nothing to skip.
SeaSettings full_sea() {
  return {.resolution = side, .amplitudes = std::make_shared<Values>(budget_cells, 1e-3F)};
}

/// The kernels before and after a plain transform.
class UsualWay {
 public:
  UsualWay(const Device& gpu, const Sea& sea, DeviceView<float> fields)
      : waves_(gpu, budget_cells),
        grids_(gpu, grids_of_a_cascade * budget_cells),
        advance_kernel_(make_for_each(gpu, "spindrift::bench::Advance")),
        interleave_kernel_(make_for_each(gpu, "spindrift::bench::Interleave")),
        advance_{.waves = waves_.address(),
                 .grids = {reinterpret_cast<Complex<float>*>(grids_.address()),
                           std::countr_zero(unsigned{side}), side},
                 .steps = {},
                 .chop = static_cast<float>(sea.settings().chop),
                 .seconds = seconds,
                 .first_cascade = 0},
        interleave_{advance_.grids,
                    {{fields.address(), 0, side, side, false},
                     {fields.address() + fields.size() / 2, 0, side, side, false}},
                    0} {
    std::vector<fft::Texel<float>> pairs;
    for (const Value h0 : sea.amplitudes()) {
      pairs.push_back({h0.real(), 0, h0.real(), 0});
    }
    upload(gpu, pairs, waves_.view());
    float* step = advance_.steps;
    for (const SeaSettings settings = sea.settings(); const double tile : settings.tiles) {
      *step++ = static_cast<float>(2 * fft::pi / tile);
    }
  }

  [[nodiscard]] Arrays arrays() const {
    return {advance_.grids.values, advance_.grids.values, side, side * side};
  }

  void run(const std::function<void()>& transform) const {
    advance_kernel_->run(&advance_, {side * side, 1, budget_cascades});
    transform();
    interleave_kernel_->run(&interleave_, {side * side, 1, budget_cascades});
  }

 private:
  DeviceArray<fft::Texel<float>> waves_;
  DeviceArray<Value> grids_;
  std::unique_ptr<fft::Kernel> advance_kernel_;
  std::unique_ptr<fft::Kernel> interleave_kernel_;
  bench::Advance advance_;
  bench::Interleave interleave_;
};

std::vector<float> first_rows(const Device& gpu, DeviceView<float> fields) {
  std::vector<float> rows(4 * side * 16);
  download(gpu, fields.subview(0, rows.size()), rows);
  return rows;
}

void require_alike(const std::vector<float>& ours, const std::vector<float>& theirs) {
  double size = 0;
  double difference = 0;
  for (std::size_t n = 0; n < ours.size(); ++n) {
    size += std::norm(ours[n]);
    difference += std::norm(ours[n] - theirs[n]);
  }
  if (!(difference < 1e-8 * size)) {
    throw Error(ErrorKind::failed, "The three ways gave different seas, so no time is shown.",
                "Run spindrift doctor.");
  }
}

void measure_roofs(const Device& gpu, DeviceView<float> memory, Budget& budget) {
  auto* texels = reinterpret_cast<fft::Pack<float, 4>*>(memory.address());
  const Copy copy{texels, texels + budget_cells};
  const Churn churn{memory.address(), 0.5F};
  const auto time = [&](std::string_view type, const void* body) {
    const auto kernel = make_for_each(gpu, type);
    return 1e-6 * best_time(gpu, [&] { kernel->run(body, {budget_cells, 1, 1}); });
  };
  budget.bytes_a_second =
      static_cast<double>(memory.bytes()) / time("spindrift::learn::Copy", &copy);
  budget.flops_a_second =
      1.0 * Churn::flops * budget_cells / time("spindrift::learn::Churn", &churn);
}

}  // namespace

int Way::bytes() const {
  int sum = 0;
  for (const KernelTraffic& kernel : kernels) {
    sum += kernel.bytes;
  }
  return sum;
}

double Way::intensity() const { return flops_of_a_cell() / bytes(); }

std::array<Way, 3> ways() {
  // Waves are kept for half of the plane, and frequencies for a quarter.
  constexpr int table = sizeof(ocean::Wave<float>) / 2 + sizeof(ocean::Split<float>) / 4;
  constexpr int handover = ocean::half_planes * sizeof(Value) / 2;
  const int texels = texel_bytes_of_a_cell();
  constexpr int spectra = grids_of_a_cascade * sizeof(Value);
  const std::vector<KernelTraffic> usual{{"advance", sizeof(fft::Texel<float>) + spectra},
                                         {"rows", 2 * spectra},
                                         {"columns", 2 * spectra},
                                         {"interleave", spectra + texels}};
  return {Way{"fused", {{"columns", table + handover}, {"rows", handover + texels}}},
          Way{"unfused", usual}, Way{"cuFFT", usual}};
}

int texel_bytes_of_a_cell() { return ocean::RowPass::rounds * sizeof(fft::Texel<float>); }

double flops_of_a_cell() { return grids_of_a_cascade * 5 * std::log2(side * side); }

Budget measure_budget(const Device& gpu) {
  Sea sea(gpu, full_sea());
  const DeviceArray<float> fields(gpu, sea.field_count());
  const UsualWay usual(gpu, sea, fields.view());
  const Arrays arrays = usual.arrays();
  const auto rows = make_pass(gpu, {.length = side}, "Inverse");
  const auto columns =
      make_pass(gpu, {.length = side, .neighbours = 4, .lines = Lines::columns}, "Inverse");
  const auto cufft = inverse_by_cufft(gpu, {.shape = {side, side}, .batch = grids});
  const std::function<void()> transforms[] = {[&] {
                                                rows->run(&arrays, {side, grids, 1});
                                                columns->run(&arrays, {side, grids, 1});
                                              },
                                              [&] { cufft->run(arrays.from, arrays.to); }};

  Budget budget{};
  budget.microseconds[0] = best_time(gpu, [&] { sea.write(seconds, fields.view()); });
  const std::vector<float> fused = first_rows(gpu, fields.view());
  for (const int way : {1, 2}) {
    gpu.executor()->clear(fields.address(), fields.view().bytes());
    budget.microseconds.at(way) = best_time(gpu, [&] { usual.run(transforms[way - 1]); });
    require_alike(fused, first_rows(gpu, fields.view()));
  }
  measure_roofs(gpu, fields.view(), budget);
  return budget;
}

}  // namespace spindrift::learn
