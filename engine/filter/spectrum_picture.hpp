#pragma once

#include <cmath>
#include <complex>

#include "engine/filter/blueprint.hpp"
#include "engine/filter/kernels/pointwise.hpp"
#include "engine/filter/sources.hpp"
#include "fft/pass.hpp"
#include "spindrift/plan.hpp"

namespace spindrift::filter {

/// Draws a picture's spectrum as it is: at its own size, not padded as the passes have it.
class SpectrumPicture {
 public:
  explicit SpectrumPicture(const Canvas& canvas)
      : device_(canvas.device),
        plan_(device_, {.shape = {static_cast<std::size_t>(canvas.height),
                                  static_cast<std::size_t>(canvas.width)}}),
        brightness_(device_, plan_.input_size()),
        spectrum_(device_, plan_.output_size()),
        measure_(device_, sources::brightness),
        draw_(device_, sources::draw_spectrum) {
    device_.timings().declare("spectrum");
  }

  void draw(const Pixels& source, const Pixels& target) const {
    const fft::StageScope stage(*device_.executor(), "spectrum");
    const fft::Cell size{source.width, source.height, 1};
    measure_.run({source, brightness_.address()}, size);
    plan_.run(brightness_.view(), spectrum_.view());
    draw_.run({reinterpret_cast<const fft::Complex<float>*>(spectrum_.address()), target,
               1 / std::log2(1 + static_cast<float>(brightness_.size()))},
              size);
  }

 private:
  Device device_;
  RealToComplexPlan<float> plan_;
  DeviceArray<float> brightness_;
  DeviceArray<std::complex<float>> spectrum_;
  fft::ForEach<Brightness> measure_;
  fft::ForEach<DrawSpectrum> draw_;
};

}  // namespace spindrift::filter
