#pragma once

#include <chrono>
#include <future>
#include <memory>
#include <optional>

#include "spindrift/error.hpp"
#include "spindrift/gauge.hpp"
#include "spindrift/ocean.hpp"

namespace spindrift::demo {

/// The resolution that stays interactive on two cores.
inline constexpr int modest_resolution = 256;

/// Whether the CPU simulates or draws.
bool is_modest(const Engine& engine);

/// An ocean and its gauge, whose settings and back end change while they are used. A slow change is
/// built on a worker thread, and the old ocean runs until the new one is whole. Use it on the GL
/// thread.
class LiveOcean {
 public:
  struct Wish {
    SeaSettings settings;
    Backend backend = Backend::cpu;
    Storage storage = Storage::texture;

    bool operator==(const Wish&) const = default;
  };

  /// `engine` was made from `options`, which serve again for another back end.
  LiveOcean(EngineOptions options, Engine engine, const Wish& first);

  /// What is shown, or is about to be.
  [[nodiscard]] const Wish& wish() const { return wish_; }
  /// Takes effect in update().
  void request(const Wish& wish);

  /// Moves towards the wish, and simulates. If it throws, the old ocean stays and the wish that
  /// failed is taken back; or, if CUDA was lost, a sea on the CPU is under way.
  void update(double seconds);

  /// Runs other work on the engine's device, with the same way out if CUDA is lost in it.
  template <class Work>
  void guard(const Work& work) {
    try {
      work();
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::device_lost && shown_.backend == Backend::cuda) {
        leave_lost_device();
      }
      throw;
    }
  }

  /// Null until the first sea is built.
  [[nodiscard]] const Ocean* ocean() const { return ocean_ ? &*ocean_ : nullptr; }
  /// Only while there is an ocean.
  [[nodiscard]] Gauge& gauge() { return *gauge_; }
  [[nodiscard]] OceanOutput output() const;
  [[nodiscard]] const SeaSettings& settings() const { return shown_.settings; }
  [[nodiscard]] const Engine& engine() const { return engine_; }
  /// Ocean::resolved_height(). Since that waits for a GPU, it is unset while a slider moves.
  [[nodiscard]] std::optional<double> resolved_height() const;
  /// The same, or meanwhile an estimate.
  [[nodiscard]] double wave_height() const { return wave_height_; }
  /// Whether a fault has moved the sea from CUDA to the CPU.
  [[nodiscard]] bool lost_cuda() const { return lost_cuda_; }
  [[nodiscard]] bool building() const { return build_.has_value(); }
  [[nodiscard]] bool busy() const { return wish_is_new_ || building(); }

 private:
  using Clock = std::chrono::steady_clock;

  struct Built {
    Sea sea;
    std::unique_ptr<Gauge> gauge;
  };
  struct Build {
    Wish wish;
    Engine engine;
    std::future<Built> parts;
  };

  void adopt(Build build);
  void pursue_wish();
  void retune();
  void take_back(const Wish& failed);
  void leave_lost_device();
  [[nodiscard]] Engine engine_for(Backend backend) const;

  EngineOptions options_;
  Engine engine_;
  std::optional<Ocean> ocean_;
  std::unique_ptr<Gauge> gauge_;
  double wave_height_ = 0;
  std::optional<Clock::time_point> estimated_at_;
  Wish shown_;
  Wish wish_;
  bool wish_is_new_ = true;
  bool lost_cuda_ = false;
  std::optional<Build> build_;
};

}  // namespace spindrift::demo
