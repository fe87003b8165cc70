#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/gl/kernels/halve.hpp"
#include "engine/gl/objects.hpp"
#include "engine/gl/route.hpp"
#include "fft/pass.hpp"

namespace spindrift::gl {

/// Literals, under which an outlet's work is timed.
struct StageNames {
  std::string_view mips = "mips";
  std::string_view download = "download";
  std::string_view upload = "upload";
};

/// Gets a last pass's result into OpenGL objects: straight in where they can be mapped, else by
/// copy.
class Outlet {
 public:
  /// Stores every texel of a sink for each of the first planes.
  using LastPass = std::function<void(std::span<const fft::Sink>)>;

  /// `halve` is borrowed, so that it can be compiled off the GL thread, with the last pass.
  Outlet(const Engine& engine, const Layout& layout, Sharing sharing, LastPass last_pass,
         const fft::ForEach<Halve>& halve, StageNames stages = {});

  /// On any thread, once the last pass has its input. By copy, this is where it runs. `planes`
  /// is how many have changed, from the first on.
  void prepare(int planes);
  /// On the GL thread.
  void publish();

  [[nodiscard]] const Engine& engine() const { return engine_; }
  [[nodiscard]] const Objects& objects() const { return objects_; }
  [[nodiscard]] const Route& route() const { return route_; }

 private:
  [[nodiscard]] fft::Sink sink(int plane, int level) const;
  void fill(int planes) const;

  Engine engine_;
  LastPass last_pass_;
  const fft::ForEach<Halve>& halve_;
  StageNames stages_;
  Objects objects_;
  Route route_;  // Unregistered before the objects are deleted.
  std::unique_ptr<fft::Staging> staging_;
  int unpublished_planes_;
};

}  // namespace spindrift::gl
