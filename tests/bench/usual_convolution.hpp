#pragma once

#include <array>
#include <vector>

#include "spindrift/filter.hpp"
#include "tests/bench/contest.hpp"
#include "tests/bench/kernels/usual_convolution.hpp"
#include "tests/bench/step.hpp"

namespace spindrift::bench {

using Size = std::array<int, 2>;

/// The peers' convolution: RGBA32F in and out, a kernel for each colour, a zero boundary.
class UsualConvolution {
 public:
  UsualConvolution(const Rig& rig, SharedTable kernel, Picture input, Picture output);

  /// With cuFFT or FFTW, and kernels around it.
  [[nodiscard]] Work plain(Size padded) const;
  /// With VkFFT's convolution mode.
  [[nodiscard]] Work with_vkfft(Size padded) const;
  /// Starts planning cuFFT with every mixture of kernels and callbacks.
  [[nodiscard]] std::vector<Way> with_callbacks(Size padded) const;

 private:
  struct Space;
  enum class Multiplied { apart, on_store, on_load };
  /// Which steps are in callbacks.
  struct Mixture {
    bool pad = false;
    Multiplied multiply = Multiplied::apart;
    bool crop = false;
  };

  [[nodiscard]] std::vector<float> padded_kernels(Size padded, int pitch, float scale) const;
  [[nodiscard]] std::shared_ptr<Space> make_space(Size padded) const;
  [[nodiscard]] Work pipeline(const std::shared_ptr<Space>& space, Mixture mixture,
                              const Work& forward, const Work& back) const;

  const Rig& rig_;
  SharedTable kernel_;
  Picture input_;
  Picture output_;
  Step<Pad> pad_;
  Step<Multiply> multiply_;
  Step<Crop> crop_;
};

}  // namespace spindrift::bench
