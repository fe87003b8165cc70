#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "fft/executor.hpp"

namespace spindrift::bench {

/// The peer that is cuFFT with callbacks.
inline constexpr const char* cufft_lto = "cuFFT LTO";

/// A struct whose load(offset) or store(offset, value) cuFFT links into its kernels. Its bytes are
/// compiled in, so its sizes and addresses are constants there.
struct Callback {
  template <class Body>
  Callback(const Body& body, std::string_view type_name, std::string_view header_name)
      : type(type_name), header(header_name), words(sizeof(Body) / sizeof(fft::Uint64)) {
    static_assert(sizeof(Body) % sizeof(fft::Uint64) == 0);
    std::memcpy(words.data(), &body, sizeof(Body));
  }

  std::string_view type;
  std::string_view header;
  std::vector<fft::Uint64> words;
};

enum class CallbackSide { load, store };

/// The name of the function that lto_ir() makes.
const char* callback_symbol(CallbackSide side);

/// Compiles a callback on real or complex values, by the NVRTC that `device` uses.
std::string lto_ir(const DeviceInfo& device, const Callback& callback, CallbackSide side,
                   bool real);

}  // namespace spindrift::bench
