#include "fft/cuda/nvrtc.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nvrtc.h>

#include <algorithm>
#include <memory>
#include <sstream>

#include "fft/cuda/block_plan.hpp"
#include "fft/cuda/libraries.hpp"
#include "spindrift/error.hpp"

namespace spindrift::fft {

SourceFiles kernel_files();  // Embedded by the build.

namespace cuda {
namespace {

/// Calls an NVRTC function by its name and type, and throws if it fails.
#define SPINDRIFT_NVRTC(library, name, ...) \
  check((library).find<decltype(&(name))>(#name)(__VA_ARGS__), #name)

void check(nvrtcResult result, const char* call) {
  if (result == NVRTC_ERROR_OUT_OF_MEMORY) {
    throw Error(ErrorKind::out_of_memory, "NVRTC ran out of memory.", "Close other programs.", call,
                result);
  }
  if (result != NVRTC_SUCCESS) {
    throw Error(ErrorKind::failed, "NVRTC failed.", "Install the CUDA toolkit again.", call,
                result);
  }
}

int version_of(const os::Library& library) {
  int major = 0;
  int minor = 0;
  SPINDRIFT_NVRTC(library, nvrtcVersion, &major, &minor);
  return 1000 * major + 10 * minor;
}

bool supports(const os::Library& library, int architecture) {
  int count = 0;
  SPINDRIFT_NVRTC(library, nvrtcGetNumSupportedArchs, &count);
  std::vector<int> architectures(count);
  SPINDRIFT_NVRTC(library, nvrtcGetSupportedArchs, architectures.data());
  return std::ranges::find(architectures, architecture) != architectures.end();
}

std::string builtins_file(int version) {
  return os::library_name("nvrtc-builtins", version_text(version));
}

os::Library open_nvrtc(const std::filesystem::path& first_folder, int driver_version,
                       int architecture) {
  std::string why;
  std::optional<Error> unfit;
  const auto file = [](int major) { return os::library_name("nvrtc", std::to_string(major)); };
  const int newest = std::max(newest_cuda, driver_version / 1000);
  for (const int major : majors_to_try(first_folder, newest, file)) {
    const auto library = open_toolkit_library(first_folder, file(major), why);
    if (!library) {
      continue;
    }
    const std::string version = version_text(version_of(*library));
    if (major > driver_version / 1000) {
      unfit.emplace(ErrorKind::unavailable,
                    fmt::format("The NVIDIA driver is too old for the toolkit: it runs CUDA {}, "
                                "and NVRTC is {}.",
                                version_text(driver_version), version),
                    "Update the driver, or let ./run fetch the NVRTC that suits it.");
    } else if (!supports(*library, architecture)) {
      unfit.emplace(
          ErrorKind::unavailable,
          fmt::format("NVRTC {} cannot compile for this GPU, sm_{}.", version, architecture),
          "Install a CUDA toolkit that supports it, or let ./run fetch one.");
    } else {
      // NVRTC opens this by its bare name, which outside the system's folders finds only what is
      // already loaded. If it is missing, the first compilation says so.
      open_toolkit_library(first_folder, builtins_file(version_of(*library)), why);
      return *library;
    }
  }
  throw unfit.value_or(
      Error(ErrorKind::unavailable, fmt::format("NVRTC was not found ({}).", why),
            "Let ./run fetch it, or set SPINDRIFT_CUDA_PATH to the CUDA toolkit's lib folder."));
}

std::vector<const char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers(texts.size());
  std::ranges::transform(texts, pointers.begin(), &std::string::c_str);
  return pointers;
}

std::string log_of(const os::Library& library, nvrtcProgram program) {
  std::size_t size = 0;
  SPINDRIFT_NVRTC(library, nvrtcGetProgramLogSize, program, &size);
  std::string log(size, '\0');
  SPINDRIFT_NVRTC(library, nvrtcGetProgramLog, program, log.data());
  return log.substr(0, log.find_last_not_of(std::string_view("\n\0", 2)) + 1);
}

/// One line of a log that may have hundreds: the first error, or else the first.
std::string first_error(const std::string& log) {
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    if (line.find("error") != std::string::npos) {
      return line;
    }
  }
  return log.substr(0, log.find('\n'));
}

Error explain(const Error& error, const CompileJob& job, int version, const std::string& log) {
  std::string fix = error.fix();
  if (error.code() == NVRTC_ERROR_BUILTIN_OPERATION_FAILURE) {
    fix = fmt::format("Put {} of the same toolkit beside NVRTC.", builtins_file(version));
  } else if (error.kind() != ErrorKind::out_of_memory) {
    fix =
        "Spindrift's source does not suit this compiler or GPU: please report it. Meanwhile, set "
        "SPINDRIFT_CUDA_PATH to another version of NVRTC, or use the CPU back end.";
  }
  return {error.kind(),
          fmt::format("NVRTC {} could not compile {} for sm_{} ({}).", version_text(version),
                      job.source.type, job.architecture, first_error(log)),
          fix, error.call(), error.code()};
}

}  // namespace

std::string CompileJob::main_text() const {
  return fmt::format("#include \"fft/kernels/gpu_schedule.cuh\"\n#include \"{}\"\n", source.header);
}

SourceFiles CompileJob::files() const {
  SourceFiles all = kernel_files();
  if (source.files != nullptr) {
    all.merge(source.files());
  }
  return all;
}

std::vector<std::string> CompileJob::options() const {
  return {"--std=c++20", "--device-as-default-execution-space",
          fmt::format("--gpu-architecture=sm_{}", architecture)};
}

std::string CompileJob::key() const {
  return fmt::format("{} {} {} {}", options(), kernel, main_text(), files());
}

KernelSource restage_source(bool doubles) {
  return {doubles ? "spindrift::fft::Restage<double>" : "spindrift::fft::Restage<float>",
          "fft/kernels/restage.hpp", nullptr};
}

CompileJob restage_job(bool doubles, int architecture) {
  const KernelSource source = restage_source(doubles);
  return {for_each_kernel(source.type), source, architecture};
}

Nvrtc::Nvrtc(const std::filesystem::path& first_folder, int driver_version, int architecture)
    : library_(open_nvrtc(first_folder, driver_version, architecture)),
      version_(version_of(library_)) {}

Cubin Nvrtc::compile(const CompileJob& job, std::string* report) const {
  std::vector<std::string> names;
  std::vector<std::string> texts;
  for (const auto& [name, text] : job.files()) {
    names.emplace_back(name);
    texts.emplace_back(text);
  }
  std::vector<std::string> options = job.options();
  if (report != nullptr) {
    options.emplace_back("--ptxas-options=--verbose");
  }

  nvrtcProgram program = nullptr;
  SPINDRIFT_NVRTC(library_, nvrtcCreateProgram, &program, job.main_text().c_str(), "spindrift.cu",
                  static_cast<int>(names.size()), pointers_to(texts).data(),
                  pointers_to(names).data());
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(
      &program, library_.find<decltype(&nvrtcDestroyProgram)>("nvrtcDestroyProgram"));
  SPINDRIFT_NVRTC(library_, nvrtcAddNameExpression, program, job.kernel.c_str());
  try {
    SPINDRIFT_NVRTC(library_, nvrtcCompileProgram, program, static_cast<int>(options.size()),
                    pointers_to(options).data());
  } catch (const Error& error) {
    throw explain(error, job, version_, log_of(library_, program));
  }
  if (report != nullptr) {
    *report = log_of(library_, program);
  }

  const char* function = nullptr;
  SPINDRIFT_NVRTC(library_, nvrtcGetLoweredName, program, job.kernel.c_str(), &function);
  std::size_t size = 0;
  SPINDRIFT_NVRTC(library_, nvrtcGetCUBINSize, program, &size);
  Cubin cubin{function, std::string(size, '\0')};
  SPINDRIFT_NVRTC(library_, nvrtcGetCUBIN, program, cubin.image.data());
  return cubin;
}

}  // namespace cuda
}  // namespace spindrift::fft
