#include <algorithm>

#include "fft/cpu/bundle.hpp"
#include "fft/cpu/line_plan.hpp"
#include "fft/cpu/line_recipe.hpp"
#include "fft/twiddles.hpp"

namespace spindrift::fft::cpu {
namespace {

/// Points that are worth waking a thread for.
constexpr int points_per_item = 8192;

template <class T>
class BundleStep final : public Step<T> {
 public:
  BundleStep(const Machine& machine, const Lines& lines, int twist_order)
      : workers_(machine.workers),
        entry_(entry_for<BundleEntry, T>(machine.set)),
        lanes_(lanes_of(machine.set, sizeof(T))),
        bundles_(static_cast<int>((lines.count() + lanes_ - 1) / lanes_)),
        recipe_(machine, lines.kind, lines.length, is_smooth),
        plan_(recipe_.inner_length()),
        bundles_per_item_(std::max(1, points_per_item / (recipe_.inner_length() * lanes_))),
        // A Bundle's: the stages' two lines, and one to stage a recipe in.
        scratch_(
            machine.executor, *workers_,
            (2 * plan_.tables().padded_length + lines.length + 1) * lanes_ * sizeof(Complex<T>)),
        job_{lines, recipe_.get(), {}, nullptr, nullptr} {
    if (twist_order > 0) {
      tabulate_twist(machine, twist_order);
    }
  }

  void run(const T* from, T* to) const override {
    BundleJob<T> job = job_;
    job.from = from;
    job.to = to;
    const int items = (bundles_ + bundles_per_item_ - 1) / bundles_per_item_;
    workers_->for_each(items, [&](std::int64_t item, int worker) {
      const int first = static_cast<int>(item) * bundles_per_item_;
      for (int bundle = first; bundle < std::min(first + bundles_per_item_, bundles_); ++bundle) {
        entry_({&job, {bundle, 0, 0}, &plan_.tables(), scratch_.of(worker)});
      }
    });
  }

 private:
  void tabulate_twist(const Machine& machine, int order) {
    const int length = job_.lines.length;
    twist_of_bundle_ =
        DeviceMemory(machine.executor, std::size_t{1} * bundles_ * length, sizeof(Complex<T>));
    twist_of_lane_ = DeviceMemory(machine.executor, length * lanes_, sizeof(Complex<T>));
    auto* of_bundle = static_cast<Complex<T>*>(twist_of_bundle_.address());
    auto* of_lane = static_cast<T*>(twist_of_lane_.address());
    workers_->for_each(length, [&](std::int64_t k, int /*worker*/) {
      for (std::int64_t bundle = 0; bundle < bundles_; ++bundle) {
        of_bundle[bundle * length + k] = root_of_unity<T>(bundle * lanes_ * k, order);
      }
      for (int lane = 0; lane < lanes_; ++lane) {
        const Complex<T> turn = root_of_unity<T>(lane * k, order);
        of_lane[2 * k * lanes_ + lane] = turn.re;
        of_lane[(2 * k + 1) * lanes_ + lane] = turn.im;
      }
    });
    job_.twist = {of_bundle, of_lane};
  }

  std::shared_ptr<Workers> workers_;
  Entry entry_;
  int lanes_;
  int bundles_;
  LineRecipe<T> recipe_;
  LinePlan<T> plan_;
  int bundles_per_item_;
  WorkerScratch scratch_;
  DeviceMemory twist_of_bundle_;
  DeviceMemory twist_of_lane_;
  BundleJob<T> job_;
};

}  // namespace

template <class T>
std::unique_ptr<Step<T>> make_bundle_step(const Machine& machine, const Lines& lines,
                                          int twist_order) {
  return std::make_unique<BundleStep<T>>(machine, lines, twist_order);
}

template std::unique_ptr<Step<float>> make_bundle_step(const Machine&, const Lines&, int);
template std::unique_ptr<Step<double>> make_bundle_step(const Machine&, const Lines&, int);

}  // namespace spindrift::fft::cpu
