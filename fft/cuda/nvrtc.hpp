#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "fft/executor.hpp"
#include "fft/os.hpp"

namespace spindrift::fft::cuda {

/// One instance of a kernel template, for one architecture.
struct CompileJob {
  std::string kernel;  ///< Such as "spindrift::fft::for_each_kernel<Body>".
  KernelSource source;
  int architecture;

  [[nodiscard]] std::string main_text() const;
  [[nodiscard]] SourceFiles files() const;
  [[nodiscard]] std::vector<std::string> options() const;
  /// All that decides the machine code, but for the compiler.
  [[nodiscard]] std::string key() const;
};

/// What a plan runs beside cuFFT.
KernelSource restage_source(bool doubles);
CompileJob restage_job(bool doubles, int architecture);

/// Machine code. PTX would not do: a driver cannot load it from an NVRTC that is newer.
struct Cubin {
  std::string function;  ///< The kernel's mangled name.
  std::string image;
};

/// NVIDIA's run-time compiler. It needs neither a driver nor a GPU. Any thread may use it.
class Nvrtc {
 public:
  /// Opens the first of majors_to_try() that a driver of `driver_version` runs and that knows
  /// `architecture`.
  Nvrtc(const std::filesystem::path& first_folder, int driver_version, int architecture);

  /// 13000 for 13.0.
  [[nodiscard]] int version() const { return version_; }
  /// `report`, if given, gets the assembler's count of registers and spills.
  Cubin compile(const CompileJob& job, std::string* report = nullptr) const;

 private:
  os::Library library_;
  int version_;
};

}  // namespace spindrift::fft::cuda
