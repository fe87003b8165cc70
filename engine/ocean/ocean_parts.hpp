#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include "engine/gl/outlet.hpp"
#include "engine/ocean/settings_feed.hpp"
#include "engine/ocean/whole_sea.hpp"
#include "spindrift/ocean.hpp"

namespace spindrift {
namespace ocean {

/// A sea and the OpenGL objects of its size, which are only ever replaced together.
class Display {
 public:
  struct Moment {
    double seconds = 0;
    float foam_blend = 0;
    std::shared_ptr<const SeaSettings> settings;
  };

  Display(const Engine& engine, std::unique_ptr<WholeSea> sea, const OceanOutput& output,
          double seconds);

  void retune(const SeaSettings& settings);
  void compute(double seconds);
  void publish();

  [[nodiscard]] const Moment& computed() const { return computed_; }
  [[nodiscard]] const Moment& published() const { return published_; }
  [[nodiscard]] const std::shared_ptr<const SeaSettings>& settings() const { return settings_; }
  WholeSea& sea() { return *sea_; }
  gl::Outlet& outlet() { return outlet_; }

 private:
  std::unique_ptr<WholeSea> sea_;
  std::shared_ptr<const SeaSettings> settings_;
  gl::Outlet outlet_;
  Moment computed_;
  Moment published_;
};

}  // namespace ocean

struct Ocean::Parts {
  Parts(Engine its_engine, const OceanOutput& its_output)
      : engine(std::move(its_engine)), output(its_output) {}

  Engine engine;
  OceanOutput output;
  std::shared_ptr<ocean::SettingsFeed> feed = std::make_shared<ocean::SettingsFeed>();
  std::mutex mutex;
  std::unique_ptr<ocean::Display> display;
};

}  // namespace spindrift
