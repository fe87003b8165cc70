#include "spindrift/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "fft/cuda/block_plan.hpp"
#include "fft/cuda/cufft.hpp"
#include "fft/cuda/libraries.hpp"
#include "fft/cuda/nvrtc.hpp"
#include "fft/cuda/stream.hpp"
#include "fft/known_wave.hpp"

namespace spindrift {
namespace fft::cuda {
namespace {

/// Each check keeps what it has proved to work for those that follow.
class Examination {
 public:
  explicit Examination(const CudaOptions& options)
      : options_(options), folder_(chosen_folder(options)) {}

  std::vector<Check> run() {
    add("driver", &Examination::try_driver);
    add("device", &Examination::try_device);
    add("nvrtc", &Examination::try_nvrtc);
    add("cufft", &Examination::try_cufft);
    return checks_;
  }

 private:
  /// The detail of a check that passed. Unset if an earlier failure is in its way.
  using Finding = std::optional<std::string>;

  void add(const std::string& name, Finding (Examination::*attempt)()) {
    try {
      const Finding finding = (this->*attempt)();
      checks_.push_back(finding ? Check{name, Verdict::passed, *finding}
                                : Check::untried(name, *first_failure()));
    } catch (const Error& error) {
      checks_.push_back(Check::failed(name, error));
    }
  }

  [[nodiscard]] const Check* first_failure() const {
    const auto found = std::ranges::find(checks_, Verdict::failed, &Check::verdict);
    return found != checks_.end() ? &*found : nullptr;
  }

  Finding try_driver() {
    try {
      driver_version_ = driver_.emplace(folder_).version();
    } catch (const Error& error) {
      if (error.code() != CUDA_ERROR_NO_DEVICE) {
        throw;
      }
      no_device_ = error;
      return "NVIDIA's driver loads and answers.";
    }
    return fmt::format("NVIDIA's driver runs CUDA {}.", version_text(driver_version_));
  }

  Finding try_device() {
    if (no_device_) {
      throw Error(*no_device_);
    }
    if (!driver_) {
      return std::nullopt;
    }
    const auto context = std::make_shared<const Context>(*driver_, options_, false);
    const std::string name = context->device_name();
    architecture_ = context->architecture();

    const Stream stream(context, options_.stream);
    const Owned<CUdeviceptr, &Driver::memory_free> block(context, &Driver::memory_allocate,
                                                         name.size());
    std::string back(name.size(), 0);
    context->call(&Driver::copy_to_device, block.get(), name.data(), name.size(), stream.get());
    context->call(&Driver::copy_to_host, back.data(), block.get(), back.size(), stream.get());
    stream.wait();
    if (back != name) {
      throw Error(ErrorKind::failed, "The GPU gives back other bytes than it was given.",
                  "Restart the machine, and look for errors in nvidia-smi -q.");
    }
    context_ = context;
    return fmt::format("{}, sm_{}: a copy there and back is whole.", name, architecture_);
  }

  /// Not through the cache, whose hit would prove nothing of the compiler.
  Finding try_nvrtc() {
    const Nvrtc nvrtc(folder_, driver_version_, architecture_);
    const Cubin cubin = nvrtc.compile(restage_job(false, architecture_));
    if (context_) {
      const Module loaded(context_, &Driver::module_load, cubin.image.data());
    }
    return fmt::format("NVRTC {} compiles a kernel for sm_{}{}.", version_text(nvrtc.version()),
                       architecture_, context_ ? ", and the GPU loads it" : "");
  }

  Finding try_cufft() {
    const Cufft present(folder_, driver_version_);  // Its absence is a fault of its own.
    if (first_failure() != nullptr) {
      return std::nullopt;
    }
    const Device device({.backend = Backend::cuda, .cuda = options_});
    return fmt::format("A transform on the GPU is {}.", KnownWave().transform_on(device));
  }

  CudaOptions options_;
  std::filesystem::path folder_;
  std::vector<Check> checks_;
  std::optional<Driver> driver_;
  std::optional<Error> no_device_;
  std::shared_ptr<const Context> context_;
  // Until a driver and a GPU say otherwise: what any of the toolkits suits.
  int driver_version_ = 1000 * newest_cuda;
  int architecture_ = 75;
};

}  // namespace
}  // namespace fft::cuda

std::vector<Check> check_cuda(const CudaOptions& options) {
  return fft::cuda::Examination(options).run();
}

}  // namespace spindrift
