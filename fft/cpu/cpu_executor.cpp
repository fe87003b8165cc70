#include "fft/cpu/cpu_executor.hpp"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "fft/cpu/cpu_transform.hpp"
#include "fft/cpu/line_plan.hpp"
#include "fft/cpu/workers.hpp"
#include "fft/os.hpp"
#include "fft/twiddles.hpp"
#include "spindrift/error.hpp"
#include "spindrift/memory.hpp"

namespace spindrift::fft {
namespace {

InstructionSet widest_supported() {
  const auto targets = hwy::SupportedTargets();
  if ((targets & HWY_AVX2) == 0) {
    return InstructionSet::scalar;
  }
  return (targets & HWY_AVX3) != 0 ? InstructionSet::avx512 : InstructionSet::avx2;
}

class CpuPass final : public Kernel {
 public:
  CpuPass(const std::shared_ptr<Executor>& executor, cpu::Workers& workers, cpu::Entry entry,
          int lanes, const PassShape& shape)
      : workers_(workers),
        entry_(entry),
        lanes_(lanes),
        plan_(shape.length),
        scratch_(executor, workers, scratch_bytes(shape)) {}

  void run(const void* hooks, Cell size) const override {
    const std::int64_t bundles = (size.x + lanes_ - 1) / lanes_;
    workers_.for_each(bundles * size.y, [&](std::int64_t item, int worker) {
      const Cell place{static_cast<int>(item % bundles) * lanes_, static_cast<int>(item / bundles),
                       0};
      entry_({hooks, place, &plan_.tables(), scratch_.of(worker)});
    });
  }

 private:
  /// A LineBundle's: a line for each channel, a spare one, and the seeds.
  [[nodiscard]] std::size_t scratch_bytes(const PassShape& shape) const {
    const std::size_t words = 2 * (shape.channels + 1) + shape.seed_words;
    return words * plan_.tables().padded_length * lanes_ * sizeof(float);
  }

  cpu::Workers& workers_;
  cpu::Entry entry_;
  int lanes_;
  cpu::LinePlan<float> plan_;
  cpu::WorkerScratch scratch_;  // Keeps the executor, and so the workers, alive.
};

class CpuForEach final : public Kernel {
 public:
  CpuForEach(std::shared_ptr<cpu::Workers> workers, cpu::Entry entry)
      : workers_(std::move(workers)), entry_(entry) {}

  void run(const void* body, Cell size) const override {
    workers_->for_each(std::int64_t{size.y} * size.z, [&](std::int64_t row, int /*worker*/) {
      const Cell place{size.x, static_cast<int>(row % size.y), static_cast<int>(row / size.y)};
      entry_({body, place, nullptr, nullptr});
    });
  }

 private:
  std::shared_ptr<cpu::Workers> workers_;
  cpu::Entry entry_;
};

class CpuStaging final : public Staging {
 public:
  explicit CpuStaging(DeviceMemory memory) : memory_(std::move(memory)) {}

  [[nodiscard]] std::byte* address() const override {
    return static_cast<std::byte*>(memory_.address());
  }
  [[nodiscard]] std::byte* host() const override { return address(); }
  void fetch(std::size_t /*offset*/, std::size_t /*bytes*/) override {}
  void send(std::size_t /*bytes*/) override {}
  [[nodiscard]] bool arrived() const override { return true; }
  const std::byte* receive() override { return address(); }

 private:
  DeviceMemory memory_;
};

class CpuExecutor final : public Executor {
 public:
  CpuExecutor(const DeviceOptions& options, DeviceInfo info, std::shared_ptr<cpu::Workers> workers,
              InstructionSet set)
      : Executor(options, std::move(info)), workers_(std::move(workers)), set_(set) {}

  void require_own(detail::Bytes view) const override {
    if (view.place == detail::Place::gpu) {
      throw Error(ErrorKind::invalid_input,
                  "The view is of a GPU's memory, and this device is the CPU.",
                  "Download it first, or use the device that it came from.");
    }
  }

  void upload(const void* from, void* to, std::size_t bytes) override {
    std::memmove(to, from, bytes);
  }

  void download(const void* from, void* to, std::size_t bytes) override {
    std::memmove(to, from, bytes);
  }

  void clear(void* address, std::size_t bytes) override { std::memset(address, 0, bytes); }

  std::unique_ptr<Staging> make_staging(std::size_t bytes, std::string_view /*stage*/) override {
    return std::make_unique<CpuStaging>(DeviceMemory(shared_from_this(), bytes, 1));
  }

  std::unique_ptr<GlShare> share(std::span<const GlObject> /*objects*/) override { return nullptr; }

  [[nodiscard]] int lanes() const override { return cpu::lanes_of(set_, sizeof(float)); }

  /// Each stage is a trip through the cache, and the hooks are worth about three.
  [[nodiscard]] double line_cost(const PassShape& shape) const override {
    const std::size_t stages = choose_radices(shape.length, cpu::largest_radix).size();
    return shape.length * (3 + static_cast<double>(stages) * (shape.round_trip ? 2 : 1));
  }

  std::unique_ptr<Kernel> make_pass(const KernelCode& code, const PassShape& shape) override {
    return std::make_unique<CpuPass>(shared_from_this(), *workers_, code.cpu_entry(set_), lanes(),
                                     shape);
  }

  std::unique_ptr<Kernel> make_for_each(const KernelCode& code) override {
    return std::make_unique<CpuForEach>(workers_, code.cpu_entry(set_));
  }

  std::unique_ptr<Transform> make_transform(const Problem& problem) override {
    return cpu::make_transform({shared_from_this(), workers_, set_}, problem);
  }

  void finish() override {}

 private:
  void* allocate_block(std::size_t bytes) override {
    void* address = os::allocate(bytes);
    if (address == nullptr) {
      throw Error(ErrorKind::out_of_memory,
                  fmt::format("The system has no {:.1f} MB of memory left.",
                              static_cast<double>(bytes) / 1e6),
                  "Ask for a smaller size, or close other programs.");
    }
    return address;
  }

  void release_block(void* address) noexcept override { os::release(address); }

  std::shared_ptr<cpu::Workers> workers_;
  InstructionSet set_;
};

}  // namespace

std::shared_ptr<Executor> make_cpu_executor(const DeviceOptions& options, std::string reason) {
  // Linux grants more than it has and kills the process that uses it, so refuse in good time.
  DeviceOptions limited = options;
  limited.memory_limit = options.memory_limit.value_or(os::usable_memory() / 2);

  auto workers = std::make_shared<cpu::Workers>(options.cpu.threads);
  const InstructionSet set = std::min(options.cpu.widest, widest_supported());
  DeviceInfo info;
  info.name = fmt::format("CPU, {} thread{}, {}", workers->count(),
                          workers->count() == 1 ? "" : "s", to_string(set));
  info.reason = std::move(reason);
  return std::make_shared<CpuExecutor>(limited, std::move(info), std::move(workers), set);
}

}  // namespace spindrift::fft
