#include "fft/cuda/driver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "fft/cuda/libraries.hpp"

namespace spindrift::fft::cuda {
namespace {

struct Diagnosis {
  CUresult code;
  ErrorKind kind;
  const char* cause;
  const char* fix;
};

constexpr std::array diagnoses{
    Diagnosis{CUDA_ERROR_OUT_OF_MEMORY, ErrorKind::out_of_memory, "The GPU has no memory left.",
              "Ask for a smaller size, or close other programs that use the GPU."},
    Diagnosis{CUDA_ERROR_STUB_LIBRARY, ErrorKind::unavailable,
              "The libcuda that was found is the toolkit's stub, not a driver.",
              "Take the stubs folder out of LD_LIBRARY_PATH, and install NVIDIA's driver."},
    Diagnosis{CUDA_ERROR_NO_DEVICE, ErrorKind::unavailable, "NVIDIA's driver sees no GPU.",
              "Check nvidia-smi and CUDA_VISIBLE_DEVICES; give a container --gpus all."},
    Diagnosis{CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, ErrorKind::unavailable,
              "NVIDIA's kernel module and its libraries are of different versions.",
              "Restart the machine to finish the driver's update."},
    Diagnosis{CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE, ErrorKind::unavailable,
              "A forward-compatibility libcuda was found, which this GPU cannot use.",
              "Take the cuda-compat folder out of the library path."},
    Diagnosis{CUDA_ERROR_DEVICE_UNAVAILABLE, ErrorKind::unavailable,
              "The GPU is reserved for another process.",
              "End that process, or check the compute mode in nvidia-smi."},
    Diagnosis{CUDA_ERROR_INVALID_GRAPHICS_CONTEXT, ErrorKind::invalid_input,
              "This thread has no current OpenGL context that CUDA can share with.",
              "Call it on the thread where the engine's GL context is current."},
    Diagnosis{CUDA_ERROR_INVALID_CONTEXT, ErrorKind::invalid_input,
              "The CUDA context is not a valid one.",
              "Keep an adopted context alive as long as the objects that use it."},
    Diagnosis{CUDA_ERROR_CONTEXT_IS_DESTROYED, ErrorKind::invalid_input,
              "The CUDA context has been destroyed or reset.",
              "Destroy Spindrift's objects before their context, and before cudaDeviceReset."},
};

/// The two faults of hardware, then each of which cuda.h says that the process must start again.
/// Those that CUDA 12.0's header lacks are numbers: the driver may be newer than the header.
constexpr auto sticky_codes = std::to_array<int>({
    CUDA_ERROR_ECC_UNCORRECTABLE,
    CUDA_ERROR_NVLINK_UNCORRECTABLE,
    226,  // CUDA_ERROR_CONTAINED
    CUDA_ERROR_ILLEGAL_ADDRESS,
    CUDA_ERROR_LAUNCH_TIMEOUT,
    CUDA_ERROR_ASSERT,
    CUDA_ERROR_HARDWARE_STACK_ERROR,
    CUDA_ERROR_ILLEGAL_INSTRUCTION,
    CUDA_ERROR_MISALIGNED_ADDRESS,
    CUDA_ERROR_INVALID_ADDRESS_SPACE,
    CUDA_ERROR_INVALID_PC,
    CUDA_ERROR_LAUNCH_FAILED,
    721,  // CUDA_ERROR_TENSOR_MEMORY_LEAK
    CUDA_ERROR_MPS_CLIENT_TERMINATED,
    CUDA_ERROR_EXTERNAL_DEVICE,
});

/// Unlike the toolkit's libraries, the driver must be the system's own unless the user insists.
os::Library open_driver(const std::filesystem::path& first_folder) {
  const std::string file = os::library_name("cuda", "1");
  std::error_code ignored;
  const bool chosen = !first_folder.empty() && exists(first_folder / file, ignored);
  std::string why;
  if (auto library = os::Library::open(chosen ? (first_folder / file).string() : file, why)) {
    return *library;
  }
  throw Error(ErrorKind::unavailable, fmt::format("No NVIDIA driver was found ({}).", why),
              "With an NVIDIA GPU, install its driver.");
}

}  // namespace

bool is_sticky(CUresult code) noexcept {
  return std::ranges::find(sticky_codes, code) != sticky_codes.end();
}

Driver::Driver(const std::filesystem::path& first_folder) : library_(open_driver(first_folder)) {
  const DriverFunction<PFN_cuDriverGetVersion_v2020> get_version{
      library_.find<PFN_cuDriverGetVersion_v2020>("cuDriverGetVersion"), "cuDriverGetVersion"};
  check(get_version(&version_));
  if (version_ < 1000 * oldest_cuda) {
    throw Error(ErrorKind::unavailable,
                fmt::format("The NVIDIA driver is too old: it runs CUDA {}, and {}.0 is needed.",
                            version_text(version_), oldest_cuda),
                "Install driver 525 or newer.");
  }

  const DriverFunction<PFN_cuGetProcAddress_v12000> look_up{
      library_.find<PFN_cuGetProcAddress_v12000>("cuGetProcAddress_v2"), "cuGetProcAddress"};
  const auto resolve = [&](auto& function, const char* name, int version) {
    void* pointer = nullptr;  // Stays null, with success, for a name that the driver lacks.
    check(look_up(name, &pointer, version, CU_GET_PROC_ADDRESS_LEGACY_STREAM, nullptr));
    function = {reinterpret_cast<decltype(function.pointer)>(pointer), name};
  };
#define SPINDRIFT_RESOLVE(member, name, version) resolve(member, #name, version);
  SPINDRIFT_DRIVER_FUNCTIONS(SPINDRIFT_RESOLVE)
#undef SPINDRIFT_RESOLVE

  if (const Result started = init(0); !started) {
    const Error error = explain(started);
    if (error.kind() != ErrorKind::failed) {
      throw Error(error);
    }
    throw Error(ErrorKind::unavailable, "NVIDIA's driver is installed but does not start.",
                "Check nvidia-smi; after a suspend, reload the nvidia_uvm module or restart.",
                started.call, started.code);
  }
}

void Driver::check(Result result) const {
  if (!result) {
    throw explain(result);
  }
}

Error Driver::explain(Result result) const {
  if (const auto* known = std::ranges::find(diagnoses, result.code, &Diagnosis::code);
      known != diagnoses.end()) {
    return {known->kind, known->cause, known->fix, result.call, result.code};
  }
  const char* words = nullptr;
  if (!error_string(result.code, &words)) {
    words = "unknown error";
  }
  if (is_sticky(result.code)) {
    return {ErrorKind::device_lost,
            fmt::format("A fault on the GPU has ended CUDA for this process: {}.", words),
            "Go on with the CPU back end, or start the program again.", result.call, result.code};
  }
  return {ErrorKind::failed, fmt::format("The CUDA driver reports: {}.", words),
          "Check the GPU with nvidia-smi, or use the CPU back end.", result.call, result.code};
}

}  // namespace spindrift::fft::cuda
