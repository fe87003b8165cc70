#pragma once

#include <future>
#include <optional>

#include "spindrift/ocean.hpp"

namespace spindrift::demo {

/// The resolution that stays interactive on two cores.
inline constexpr int modest_resolution = 256;

/// An ocean whose settings and back end change while it is shown. A slow change is built on a
/// worker thread, and the old ocean runs until the new one is whole. Use it on the GL thread.
class LiveOcean {
 public:
  struct Wish {
    SeaSettings settings;
    Backend backend = Backend::cpu;

    bool operator==(const Wish&) const = default;
  };

  /// `engine` was made from `options`, which serve again for another back end.
  LiveOcean(EngineOptions options, const Engine& engine, const SeaSettings& settings,
            const OceanOutput& output);

  /// What is shown, or is about to be.
  [[nodiscard]] const Wish& wish() const { return wish_; }
  /// Takes effect in update().
  void request(const Wish& wish);

  /// Moves towards the wish, and simulates. If it throws, the old ocean stays and the wish that
  /// failed is taken back; or, if CUDA was lost, a sea on the CPU is under way.
  void update(double seconds);

  /// Null until the first sea is built.
  [[nodiscard]] const Ocean* ocean() const { return ocean_ ? &*ocean_ : nullptr; }
  [[nodiscard]] const SeaSettings& settings() const { return shown_.settings; }
  [[nodiscard]] const Engine& engine() const { return engine_; }
  /// Ocean::resolved_height(), without its wait.
  [[nodiscard]] double wave_height() const { return wave_height_; }
  /// Whether a fault has moved the sea from CUDA to the CPU.
  [[nodiscard]] bool lost_cuda() const { return lost_cuda_; }
  [[nodiscard]] bool building() const { return build_.has_value(); }
  [[nodiscard]] bool busy() const { return wish_is_new_ || building(); }

 private:
  struct Build {
    Wish wish;
    Engine engine;
    std::future<Sea> sea;
  };

  void adopt(Build build);
  void pursue_wish();
  void take_back(const Wish& failed);
  void leave_lost_device();
  [[nodiscard]] Engine engine_for(Backend backend) const;

  EngineOptions options_;
  OceanOutput output_;
  Engine engine_;
  std::optional<Ocean> ocean_;
  double wave_height_ = 0;
  Wish shown_;
  Wish wish_;
  bool wish_is_new_ = true;
  bool lost_cuda_ = false;
  std::optional<Build> build_;
};

}  // namespace spindrift::demo
