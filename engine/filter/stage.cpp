#include "engine/filter/stage.hpp"

#include <array>

namespace spindrift::filter {
namespace {

/// Linear operations, or bloom.
class OneConvolution final : public Stage {
 public:
  OneConvolution(const Canvas& canvas, const Blueprint& blueprint, Codes codes)
      : convolver_(canvas, blueprint, codes), extension_(canvas, blueprint, false) {}

  void tune(std::span<const Operation> operations, Boundary boundary) override {
    if (const auto* bloom = std::get_if<Bloom>(operations.data())) {
      convolver_.set_gains(std::array<Operation, 1>{Bloom{.strength = 1, .kernel = bloom->kernel}});
      extension_.set_boundary(Boundary::zero);
      strength_ = static_cast<float>(bloom->strength);
    } else {
      convolver_.set_gains(operations);
      extension_.set_boundary(boundary);
    }
  }

  void run(const Pixels& source, const Pixels& target, unsigned* replaced) override {
    convolver_.run({source, target, extension_, replaced, false, strength_});
  }

 private:
  Convolver convolver_;
  Extension extension_;
  float strength_ = 0;
};

}  // namespace

std::unique_ptr<Stage> make_stage(const Canvas& canvas, const Blueprint& blueprint, Codes codes) {
  if (blueprint.kind == StageKind::richardson_lucy) {
    return make_richardson_lucy(canvas, blueprint);
  }
  return std::make_unique<OneConvolution>(canvas, blueprint, codes);
}

}  // namespace spindrift::filter
