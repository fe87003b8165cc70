#include <fftw3.h>

#include <chrono>
#include <functional>
#include <numeric>
#include <thread>

#include "tests/bench/rig.hpp"

namespace spindrift::bench {
namespace {

class CpuRig final : public Rig {
 public:
  CpuRig() : Rig(Backend::cpu) { fftwf_init_threads(); }

  [[nodiscard]] std::string peer_name() const override { return "FFTW"; }

  /// On one thread or on all, whichever is faster.
  [[nodiscard]] Work plan_peer(const PeerTransform& transform) const override {
    const std::vector plans{plan(transform, 1),
                            plan(transform, std::thread::hardware_concurrency())};
    const std::vector<double> times = race(plans);
    return plans[times[0] < times[1] ? 0 : 1];
  }

 private:
  static Work plan(const PeerTransform& transform, unsigned threads) {
    fftwf_plan_with_nthreads(static_cast<int>(threads));
    const std::vector<int>& shape = transform.shape;
    const int size = std::reduce(shape.begin(), shape.end(), 1, std::multiplies());
    const std::shared_ptr<fftwf_plan_s> measured(
        fftwf_plan_many_dft(static_cast<int>(shape.size()), shape.data(), transform.batch,
                            reinterpret_cast<fftwf_complex*>(transform.from.address()), nullptr, 1,
                            size, reinterpret_cast<fftwf_complex*>(transform.to.address()), nullptr,
                            1, size, transform.inverse ? FFTW_BACKWARD : FFTW_FORWARD,
                            FFTW_MEASURE),
        fftwf_destroy_plan);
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
