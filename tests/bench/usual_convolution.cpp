#include "tests/bench/usual_convolution.hpp"

#include <fmt/format.h>

namespace spindrift::bench {
namespace {

constexpr std::string_view header = "tests/bench/kernels/usual_convolution.hpp";
constexpr std::string_view pad_type = "spindrift::bench::Pad";
constexpr std::string_view multiply_type = "spindrift::bench::Multiply";
constexpr std::string_view crop_type = "spindrift::bench::Crop";

std::optional<Callback> only_if(bool wanted, const Callback& callback) {
  return wanted ? std::optional(callback) : std::nullopt;
}

}  // namespace

/// The arrays of one padded size. The transforms are out of place, so the padding stays zero.
struct UsualConvolution::Space {
  Space(const Device& device, Size size, Picture input, Picture output)
      : padded(size),
        before(device, std::size_t{colours} * size[0] * size[1]),
        after(device, before.size()),
        spectra(device, std::size_t{colours} * (size[0] / 2 + 1) * size[1]),
        kernels(device, spectra.size()),
        pad{input, {before.address(), size[0], size[1]}},
        multiply{spectra.address(), kernels.address(), size[0] / 2 + 1},
        crop{{after.address(), size[0], size[1]}, output} {}

  [[nodiscard]] PeerTransform forward(bool pads, bool multiplies) const {
    return {{padded[1], padded[0]},
            colours,
            PeerKind::real_to_complex,
            before.address(),
            spectra.address(),
            0,
            only_if(pads, {pad, pad_type, header}),
            only_if(multiplies, {multiply, multiply_type, header})};
  }

  [[nodiscard]] PeerTransform back(bool multiplies, bool crops) const {
    return {{padded[1], padded[0]},
            colours,
            PeerKind::complex_to_real,
            spectra.address(),
            after.address(),
            0,
            only_if(multiplies, {multiply, multiply_type, header}),
            only_if(crops, {crop, crop_type, header})};
  }

  Size padded;
  DeviceArray<float> before;
  DeviceArray<float> after;
  DeviceArray<Complex<float>> spectra;
  DeviceArray<Complex<float>> kernels;
  Pad pad;
  Multiply multiply;
  Crop crop;
  Work plain_forward;
  Work plain_back;
};

UsualConvolution::UsualConvolution(const Rig& rig, SharedTable kernel, Picture input,
                                   Picture output)
    : rig_(rig),
      kernel_(std::move(kernel)),
      input_(input),
      output_(output),
      pad_(rig.device(), pad_type, header),
      multiply_(rig.device(), multiply_type, header),
      crop_(rig.device(), crop_type, header) {}

/// With their centres at 0.
std::vector<float> UsualConvolution::padded_kernels(Size padded, int pitch, float scale) const {
  std::vector<float> values(static_cast<std::size_t>(colours) * padded[1] * pitch);
  const Planes planes{values.data(), pitch, padded[1]};
  for (int n = 0; n < std::ssize(kernel_->values); ++n) {
    const int x = n / colours % kernel_->width - kernel_->width / 2;
    const int y = n / colours / kernel_->width - kernel_->height / 2;
    *planes.at(n % colours, (x + padded[0]) % padded[0], (y + padded[1]) % padded[1]) =
        kernel_->values[n] * scale;
  }
  return values;
}

std::shared_ptr<UsualConvolution::Space> UsualConvolution::make_space(Size padded) const {
  const Device& device = rig_.device();
  auto space = std::make_shared<Space>(device, padded, input_, output_);
  space->plain_forward = rig_.plan_peer(space->forward(false, false));
  space->plain_back = rig_.plan_peer(space->back(false, false));
  upload(device, padded_kernels(padded, padded[0], 1 / static_cast<float>(padded[0] * padded[1])),
         space->before.view());
  space->plain_forward();
  upload(device, on_host(device, space->spectra), space->kernels.view());
  device.executor()->clear(space->before.address(), space->before.size() * sizeof(float));
  return space;
}

Work UsualConvolution::pipeline(const std::shared_ptr<Space>& space, Mixture mixture,
                                const Work& forward, const Work& back) const {
  return [=, this] {
    const Cell pixels{input_.width, input_.height, 1};
    if (!mixture.pad) {
      pad_.run(space->pad, pixels);
    }
    forward();
    if (mixture.multiply == Multiplied::apart) {
      multiply_.run_packed(space->multiply,
                           {space->multiply.width, colours * space->padded[1] / 2, 1});
    }
    back();
    if (!mixture.crop) {
      crop_.run(space->crop, pixels);
    }
  };
}

Work UsualConvolution::plain(Size padded) const {
  const auto space = make_space(padded);
  return pipeline(space, {}, space->plain_forward, space->plain_back);
}

std::vector<Way> UsualConvolution::with_callbacks(Size padded) const {
  const auto space = make_space(padded);
  // Linking is slow, so mixtures share their plans: by whether they have a load and a store.
  std::map<std::pair<bool, bool>, std::shared_future<Work>> forwards;
  std::map<std::pair<bool, bool>, std::shared_future<Work>> backs;
  for (const bool load : {false, true}) {
    for (const bool store : {false, true}) {
      forwards[{load, store}] =
          rig_.start_planning([=, this] { return rig_.plan_peer(space->forward(load, store)); });
      backs[{load, store}] =
          rig_.start_planning([=, this] { return rig_.plan_peer(space->back(load, store)); });
    }
  }
  std::vector<Way> ways;
  constexpr std::array places{"apart", "on store", "on load"};
  for (int number = 1; number < 2 * 2 * 3; ++number) {
    const Mixture mixture{number % 2 == 1, static_cast<Multiplied>(number / 4),
                          number / 2 % 2 == 1};
    const auto forward = forwards.at({mixture.pad, mixture.multiply == Multiplied::on_store});
    const auto back = backs.at({mixture.multiply == Multiplied::on_load, mixture.crop});
    ways.push_back({cufft_lto,
                    fmt::format("pad {}, multiply {}, crop {}", mixture.pad ? "on load" : "apart",
                                places.at(number / 4), mixture.crop ? "on store" : "apart"),
                    rig_.start_planning([=, this] {
                      return pipeline(space, mixture, forward.get(), back.get());
                    })});
  }
  return ways;
}

Work UsualConvolution::with_vkfft(Size padded) const {
  const Device& device = rig_.device();
  const int pitch = padded[0] + 2;
  const std::size_t count = std::size_t{colours} * pitch * padded[1];
  const auto memory = std::make_shared<DeviceArray<float>>(device, count);
  const auto kernels = std::make_shared<DeviceArray<float>>(device, count);
  upload(device, padded_kernels(padded, pitch, 1), kernels->view());
  const Work convolve = rig_.plan_vkfft({.size = {padded[0], padded[1]},
                                         .batch = colours,
                                         .from = memory->address(),
                                         .to = memory->address(),
                                         .kernels = kernels->address()});
  return [this, padded, pitch, memory, kernels, convolve] {
    const Planes planes{memory->address(), pitch, padded[1]};
    pad_.run({input_, planes}, {padded[0], padded[1], 1});
    convolve();
    crop_.run({planes, output_}, {output_.width, output_.height, 1});
  };
}

}  // namespace spindrift::bench
