#include "tests/bench/callback.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nvrtc.h>

#include "fft/cuda/libraries.hpp"
#include "fft/cuda/nvrtc.hpp"
#include "spindrift/error.hpp"
#include "tests/bench/step.hpp"

namespace spindrift::bench {
namespace {

constexpr std::string_view source_form = R"(#include "{header}"
using Word = unsigned long long;
alignas(16) static __device__ const Word words[] = {{{words}}};
static __device__ const {type}& body() {{ return *reinterpret_cast<const {type}*>(words); }}
)";
constexpr std::string_view load_form =
    "__device__ {1} {0}(void*, Word at, void*, void*) {{ return body().load(at); }}";
constexpr std::string_view store_form =
    "__device__ void {0}(void*, Word at, {1} value, void*, void*) {{ body().store(at, value); }}";

#define SPINDRIFT_RTC(name, ...) nvrtc->find<decltype(&(name))>(#name)(__VA_ARGS__)

}  // namespace

const char* callback_symbol(CallbackSide side) {
  return side == CallbackSide::load ? "bench_load" : "bench_store";
}

std::string lto_ir(const DeviceInfo& device, const Callback& callback, CallbackSide side,
                   bool real) {
  std::string why;
  const auto nvrtc = fft::cuda::open_toolkit_library(
      fft::cuda::chosen_folder({}),
      fft::os::library_name("nvrtc", std::to_string(device.nvrtc_version / 1000)), why);
  if (!nvrtc) {
    throw Error(ErrorKind::unavailable, "Callbacks need NVRTC: " + why, "");
  }
  const std::string source =
      fmt::format(source_form, fmt::arg("header", callback.header), fmt::arg("type", callback.type),
                  fmt::arg("words", fmt::to_string(fmt::join(callback.words, "ULL,")))) +
      fmt::format(fmt::runtime(side == CallbackSide::load ? load_form : store_form),
                  callback_symbol(side), real ? "float" : "float2");

  // The embedded names and texts are literals, so they end in a zero.
  const fft::cuda::CompileJob job{
      "", {callback.type, callback.header, kernel_files}, device.architecture};
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const auto& [name, text] : job.files()) {
    names.push_back(name.data());
    texts.push_back(text.data());
  }
  const std::vector<std::string> usual = job.options();
  std::vector options{"--dlink-time-opt", "--relocatable-device-code=true"};
  for (const std::string& option : usual) {
    options.push_back(option.c_str());
  }

  nvrtcProgram program = nullptr;
  SPINDRIFT_RTC(nvrtcCreateProgram, &program, source.c_str(), "callback.cu",
                static_cast<int>(names.size()), texts.data(), names.data());
  const bool compiled =
      SPINDRIFT_RTC(nvrtcCompileProgram, program, static_cast<int>(options.size()),
                    options.data()) == NVRTC_SUCCESS;
  std::size_t size = 0;
  compiled ? SPINDRIFT_RTC(nvrtcGetLTOIRSize, program, &size)
           : SPINDRIFT_RTC(nvrtcGetProgramLogSize, program, &size);
  std::string output(size, '\0');
  compiled ? SPINDRIFT_RTC(nvrtcGetLTOIR, program, output.data())
           : SPINDRIFT_RTC(nvrtcGetProgramLog, program, output.data());
  SPINDRIFT_RTC(nvrtcDestroyProgram, &program);
  if (!compiled) {
    throw Error(ErrorKind::failed, "NVRTC could not compile a callback: " + output, "");
  }
  return output;
}

}  // namespace spindrift::bench
