#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "engine/filter/kernels/pointwise.hpp"
#include "engine/filter/operations.hpp"
#include "engine/filter/sources.hpp"
#include "engine/filter/stage.hpp"

namespace spindrift::filter {
namespace {

/// Owns the Copies of one axis.
class CopyTable {
 public:
  CopyTable(const Device& device, int size, int margin)
      : device_(device),
        starts_(device, size + 1),
        places_(device, size + 2 * margin),
        margin_(margin) {}

  void set_boundary(Boundary boundary) {
    const int size = static_cast<int>(starts_.size()) - 1;
    std::vector<std::vector<int>> copies(size);
    for (int place = 0; place < size + 2 * margin_; ++place) {
      if (const int source = source_of(place - margin_, size, boundary); source >= 0) {
        copies[source].push_back(place);
      }
    }
    std::vector<int> starts{0};
    std::vector<int> places;
    for (const std::vector<int>& of_pixel : copies) {
      places.insert(places.end(), of_pixel.begin(), of_pixel.end());
      starts.push_back(static_cast<int>(places.size()));
    }
    upload(device_, starts, starts_.view());
    upload(device_, places, places_.view().subview(0, places.size()));
  }

  [[nodiscard]] Copies get() const { return {starts_.address(), places_.address()}; }

 private:
  Device device_;
  DeviceArray<int> starts_;
  DeviceArray<int> places_;
  int margin_;
};

/// estimate *= A'(picture / A estimate) / A'1. The blur A extends, convolves and crops, so its
/// adjoint A' pads with zeros, correlates, and folds the margins back.
class RichardsonLucyStage final : public Stage {
 public:
  RichardsonLucyStage(const Canvas& canvas, const Blueprint& blueprint)
      : canvas_(canvas),
        picture_(canvas),
        estimate_(canvas),
        ratio_(canvas),
        weights_(canvas),
        spread_(canvas, canvas.width + 2 * blueprint.margin_x,
                canvas.height + 2 * blueprint.margin_y),
        convolver_(canvas, blueprint,
                   {FloatPicture::code_for(canvas), FloatPicture::code_for(canvas)}),
        extended_(canvas, blueprint, false),
        padded_(canvas, blueprint, true),
        across_(canvas.device, canvas.width, blueprint.margin_x),
        down_(canvas.device, canvas.height, blueprint.margin_y),
        convert_(canvas.device, sources::convert),
        compare_(canvas.device, sources::compare),
        fold_back_(canvas.device, sources::fold_back) {
    padded_.set_boundary(Boundary::zero);
  }

  void tune(std::span<const Operation> operations, Boundary boundary) override {
    const auto& operation = std::get<RichardsonLucy>(operations.front());
    iterations_ = operation.iterations;
    if (operation.kernel == kernel_ && boundary == boundary_) {
      return;
    }
    kernel_ = nullptr;  // Until all is whole.
    convolver_.set_gains(std::array<Operation, 1>{RichardsonLucy{operation.kernel, 0}});
    extended_.set_boundary(boundary);
    across_.set_boundary(boundary);
    down_.set_boundary(boundary);
    updated_channels_ = traits_of(operation).filters_alpha ? canvas_.channels : canvas_.colours;
    faintest_sum_ = std::numeric_limits<float>::max();
    for (int channel = 0; channel < operation.kernel->channels; ++channel) {
      faintest_sum_ =
          std::min(faintest_sum_, static_cast<float>(moments_of(*operation.kernel, channel).sum));
    }
    upload(canvas_.device, std::vector<float>(ratio_.view().size(), 1), ratio_.view());
    apply_adjoint({}, weights_);
    kernel_ = operation.kernel;
    boundary_ = boundary;
  }

  void run(const Pixels& source, const Pixels& target, unsigned* replaced) override {
    convert_.run({source, picture_.pixels(), replaced, updated_channels_}, pixels());
    convert_.run({picture_.pixels(), estimate_.pixels(), nullptr}, pixels());
    for (int iteration = 0; iteration < iterations_; ++iteration) {
      convolver_.run({estimate_.pixels(), ratio_.pixels(), extended_, nullptr});
      compare_.run({picture_.floats(), ratio_.floats(), 1e4F / faintest_sum_}, pixels());
      apply_adjoint(weights_.floats(), estimate_);
    }
    convert_.run({estimate_.pixels(), target, nullptr}, pixels());
  }

 private:
  [[nodiscard]] fft::Cell pixels() const { return {canvas_.width, canvas_.height, 1}; }

  /// To the ratio. See FoldBack for the arguments.
  void apply_adjoint(const Floats& weights, const FloatPicture& result) const {
    convolver_.run({ratio_.pixels(), spread_.pixels(), padded_, nullptr, true});
    fold_back_.run({spread_.floats(), across_.get(), down_.get(), weights, 1e-5F * faintest_sum_,
                    updated_channels_, result.floats()},
                   pixels());
  }

  Canvas canvas_;
  FloatPicture picture_;
  FloatPicture estimate_;
  FloatPicture ratio_;
  FloatPicture weights_;
  FloatPicture spread_;
  Convolver convolver_;
  Extension extended_;
  Extension padded_;
  CopyTable across_;
  CopyTable down_;
  fft::ForEach<Convert> convert_;
  fft::ForEach<Compare> compare_;
  fft::ForEach<FoldBack> fold_back_;

  SharedTable kernel_;
  Boundary boundary_ = Boundary::mirror;
  int iterations_ = 0;
  int updated_channels_ = 0;
  float faintest_sum_ = 1;  ///< Of the kernel's channels.
};

}  // namespace

std::unique_ptr<Stage> make_richardson_lucy(const Canvas& canvas, const Blueprint& blueprint) {
  return std::make_unique<RichardsonLucyStage>(canvas, blueprint);
}

}  // namespace spindrift::filter
