#include <fftw3.h>

#include <chrono>
#include <functional>
#include <numeric>
#include <thread>

#include "tests/bench/rig.hpp"

namespace spindrift::bench {
namespace {

fftwf_plan measure(const PeerTransform& transform) {
  const auto rank = static_cast<int>(transform.shape.size());
  const int* shape = transform.shape.data();
  const int size = std::reduce(shape, shape + rank, 1, std::multiplies());
  const int bins = size / shape[rank - 1] * (shape[rank - 1] / 2 + 1);
  std::vector<int> spaced = transform.shape;
  spaced.back() += transform.gap;
  const int distance = size / shape[rank - 1] * spaced.back();
  auto* from = static_cast<fftwf_complex*>(transform.from);
  auto* to = static_cast<fftwf_complex*>(transform.to);
  switch (transform.kind) {
    case PeerKind::real_to_complex:
      return fftwf_plan_many_dft_r2c(rank, shape, transform.batch, *from, nullptr, 1, size, to,
                                     nullptr, 1, bins, FFTW_MEASURE);
    case PeerKind::complex_to_real:
      return fftwf_plan_many_dft_c2r(rank, shape, transform.batch, from, nullptr, 1, bins, *to,
                                     nullptr, 1, size, FFTW_MEASURE);
    default:
      return fftwf_plan_many_dft(rank, shape, transform.batch, from, spaced.data(), 1, distance, to,
                                 spaced.data(), 1, distance,
                                 transform.kind == PeerKind::forward ? FFTW_FORWARD : FFTW_BACKWARD,
                                 FFTW_MEASURE);
  }
}

class CpuRig final : public Rig {
 public:
  CpuRig() : Rig(Backend::cpu) { fftwf_init_threads(); }

  [[nodiscard]] std::string peer_name() const override { return "FFTW"; }

  /// On one thread or on all, whichever is faster.
  [[nodiscard]] Work plan_peer(const PeerTransform& transform) const override {
    const std::vector plans{plan(transform, 1),
                            plan(transform, std::thread::hardware_concurrency())};
    const std::vector<double> times = race(plans, heat);
    return plans[times[0] < times[1] ? 0 : 1];
  }

  [[nodiscard]] std::shared_future<Work> start_planning(std::function<Work()> plan) const override {
    return std::async(std::launch::deferred, std::move(plan));
  }

 private:
  static Work plan(const PeerTransform& transform, unsigned threads) {
    fftwf_plan_with_nthreads(static_cast<int>(threads));
    const std::shared_ptr<fftwf_plan_s> measured(measure(transform), fftwf_destroy_plan);
    return [measured] { fftwf_execute(measured.get()); };
  }

  [[nodiscard]] std::function<double()> stopwatch(const Work& work) const override {
    return [work] {
      work();  // Takes the caches and the cores back from the other runner.
      const auto start = std::chrono::steady_clock::now();
      work();
      const auto time = std::chrono::steady_clock::now() - start;
      return std::chrono::duration<double, std::micro>(time).count();
    };
  }
};

}  // namespace

std::unique_ptr<Rig> make_cpu_rig() { return std::make_unique<CpuRig>(); }

}  // namespace spindrift::bench
