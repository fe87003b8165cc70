#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "spindrift/sea_settings.hpp"

namespace spindrift::ocean {

/// The latest settings of a sea, for those who follow it from other threads. Each set() gives a new
/// pointer, so a follower only compares that.
class SettingsFeed {
 public:
  void set(std::shared_ptr<const SeaSettings> latest) {
    const std::scoped_lock lock(mutex_);
    latest_ = std::move(latest);
  }

  [[nodiscard]] std::shared_ptr<const SeaSettings> get() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
  }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const SeaSettings> latest_;
};

}  // namespace spindrift::ocean
