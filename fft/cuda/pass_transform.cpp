#include "fft/cuda/pass_transform.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <utility>

#include "fft/together.hpp"
#include "fft/twiddles.hpp"
#include "spindrift/plan.hpp"

namespace spindrift::fft::cuda {
namespace {

/// The chirp, then the spectrum of its response, which is transformed in double.
std::vector<Complex<float>> chirp_tables(const Chirp& wanted, bool inverse) {
  const auto [points, padded, rows] = wanted;
  std::vector<Complex<float>> tables(2 * padded);
  std::vector<std::complex<double>> response(padded);
  for (int k = 0; k < padded; ++k) {
    const Complex<float> value = chirp_response<float>(k, points, padded);
    response[k] = std::complex<double>(value.re, value.im) / static_cast<double>(padded);
    tables[k] = k < points ? chirp<float>(k, points) : Complex<float>{};
  }
  const Device cpu({.backend = Backend::cpu, .cpu = {.threads = 1}});
  ComplexPlan<double>(cpu, spindrift::Direction::forward, {.shape = {response.size()}})
      .run_in_place(response);
  for (int k = 0; k < padded; ++k) {
    // The bins of a split line run down its table's columns.
    tables[padded + k % rows * (padded / rows) + k / rows] = {
        static_cast<float>(response[k].real()), static_cast<float>(response[k].imag())};
  }
  // The response is even, so its conjugate has the conjugate spectrum.
  for (Complex<float>& value : tables) {
    value = inverse ? conjugate(value) : value;
  }
  return tables;
}

class PassTransform final : public CoreTransform {
 public:
  PassTransform(const std::shared_ptr<Executor>& executor, Route route, bool inverse)
      : legs_(std::move(route.legs)),
        strip_(route.strip),
        work_(executor, route.work_elements, sizeof(Complex<float>)),
        kernels_(made_for_each(legs_, [&](const Leg& leg) {
          return executor->make_pass({{leg.hooks, Leg::header, nullptr}, nullptr}, leg.shape);
        })) {
    for (Leg& leg : legs_) {
      if (leg.chirp) {
        leg.arguments.points = leg.chirp->points;
        leg.arguments.chirp = tables_for(executor, *leg.chirp, inverse);
        leg.arguments.response = leg.arguments.chirp + leg.chirp->padded;
      }
    }
  }

  [[nodiscard]] bool scales() const override { return true; }

  void run(const void* input, void* output) override {
    auto* const start = static_cast<Complex<float>*>(output);
    if (strip_ == 0) {
      for (std::size_t leg = 0; leg < legs_.size(); ++leg) {
        run_leg(leg, input, start, legs_[leg].arguments.count);
      }
      return;
    }
    run_leg(0, input, start, legs_.front().arguments.count);
    for (int first = 0, width = legs_.back().arguments.count; first < width; first += strip_) {
      for (std::size_t leg = 1; leg < legs_.size(); ++leg) {
        run_leg(leg, input, start + first, std::min(strip_, width - first));
      }
    }
  }

 private:
  void run_leg(std::size_t number, const void* input, void* output, int lines) const {
    const Leg& leg = legs_[number];
    const bool paired =
        reinterpret_cast<std::uintptr_t>(output) % (2 * sizeof(Complex<float>)) == 0;
    if (leg.when_paired.value_or(paired) != paired) {
      return;
    }
    const auto address = [&](Array array) {
      const std::array addresses{const_cast<void*>(input), output, work_.address()};
      return static_cast<Complex<float>*>(addresses.at(static_cast<std::size_t>(array)));
    };
    PlainArguments hooks = leg.arguments;
    hooks.from.data = address(leg.from);
    hooks.to.data = address(leg.to);
    hooks.count = lines;
    kernels_[number]->run(&hooks, {lines, leg.batches, 1});
  }

  const Complex<float>* tables_for(const std::shared_ptr<Executor>& executor, const Chirp& chirp,
                                   bool inverse) {
    DeviceMemory& memory = tables_[chirp];
    if (memory.bytes() == 0) {
      const std::vector<Complex<float>> tables = chirp_tables(chirp, inverse);
      memory = DeviceMemory(executor, tables.size(), sizeof(Complex<float>));
      executor->upload(tables.data(), memory.address(), memory.bytes());
    }
    return static_cast<const Complex<float>*>(memory.address());
  }

  std::vector<Leg> legs_;
  int strip_;
  DeviceMemory work_;
  std::map<Chirp, DeviceMemory> tables_;
  std::vector<std::unique_ptr<Kernel>> kernels_;
};

}  // namespace

std::unique_ptr<CoreTransform> plan_with_passes(const std::shared_ptr<Executor>& executor,
                                                Route route, bool inverse) {
  return std::make_unique<PassTransform>(executor, std::move(route), inverse);
}

}  // namespace spindrift::fft::cuda
