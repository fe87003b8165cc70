#pragma once

#include <string>
#include <string_view>
#include <vector>

// A test double of NVIDIA's driver, cuFFT and NVRTC, for faults that a healthy machine cannot show.
//
// Memory and copies work; kernels and transforms are checked and counted but compute nothing, and
// mapped OpenGL objects never change. It is stricter than the driver: each thread has a context
// stack, a handle works only while its own context is current, and cuGetProcAddress knows each
// function at its exact version alone. A breach fails the call. Breaches, and handles that are left
// at exit, are printed to standard error in lines that start with "CUDA double:".
//
// Give one of these folders, beside the test binaries, as CudaOptions::library_folder or as
// SPINDRIFT_CUDA_PATH. What a folder lacks is there as an empty file, which hides the machine's
// own.
//
//   double/complete    the driver, and NVRTC and cuFFT of CUDA 13
//   double/no-driver
//   double/no-nvrtc
//   double/no-cufft
//   double/cuda-12     the driver, and only the files of CUDA 12, which hide nothing
//
// Its NVRTC calls itself 13.99, so that a kernel cache cannot take its output for a real one's.

namespace spindrift::cuda_double {

/// The defaults are a healthy machine. A process starts with each member from the environment
/// variable of its name in capitals after SPINDRIFT_DOUBLE_, as in SPINDRIFT_DOUBLE_GL_GPU=1.
struct Faults {
  int driver_version = 13000;  ///< 11080 is too old for Spindrift, and 12080 for the toolkit.
  int stub = 0;                ///< 1: the toolkit's stub, which fails every call.
  int init_error = 0;          ///< What cuInit gives, such as 803 for a half-updated driver.
  int gpus = 1;                ///< 0: no device.
  int architecture = 90;       ///< NVRTC knows 75 and up.
  int gl_gpu = 0;              ///< The GPU that OpenGL runs on. -1: none of NVIDIA's.
  int no_gl_functions = 0;     ///< 1: the driver lacks them, as on WSL.
  int register_error = 0;      ///< What registering an OpenGL object gives, such as 304.
  int map_error = 0;           ///< What mapping one gives, such as 999.
  /// The n-th call that takes memory, counted from 1, finds none. Any call that makes a handle
  /// does.
  int failing_allocation = 0;
  /// The n-th launch or run of cuFFT, counted from 1, seems to work, and all later calls fail.
  int faulting_launch = 0;
  int fault_code = 700;  ///< What they give.
  int load_error = 0;    ///< What loading a kernel gives, such as 209.
  /// NVRTC fails for each kernel whose name has this text: "spindrift" is in all. It must outlive
  /// its use.
  std::string_view failing_kernel{};
  int compile_error = 6;  ///< What NVRTC gives for those: 7 if it lacks its builtins.
};

/// Replaces the faults, heals a lost device, and counts allocations and launches from 0 again.
void set(const Faults& faults);

struct Report {
  int allocations;
  int launches;
  int mapped;                         ///< OpenGL objects, at this moment.
  std::vector<std::string> handles;   ///< The kind of each that is alive.
  std::vector<std::string> breaches;  ///< Since the process began.
};

Report report();

}  // namespace spindrift::cuda_double
