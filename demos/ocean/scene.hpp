#pragma once

#include <memory>
#include <optional>

#include "demos/ocean/camera.hpp"
#include "demos/ocean/live_ocean.hpp"
#include "demos/view/view.hpp"

namespace spindrift::demo {

/// How much work a picture may take.
struct Quality {
  int samples;      ///< A pixel; 0 is no multisampling.
  int grid_cells;   ///< Along a side of each level of the open sea's mesh; a multiple of 4.
  int most_pixels;  ///< A larger picture is drawn at about this size and stretched.
  int anisotropy;   ///< 1 is none.
};

inline constexpr Quality high_quality{4, 192, 1 << 30, 16};
inline constexpr Quality low_quality{0, 48, 1280 * 720, 1};

/// One way to draw an ocean, with its camera and the controls that move it.
class Scene {
 public:
  virtual ~Scene() = default;

  [[nodiscard]] virtual Storage storage() const = 0;
  [[nodiscard]] virtual Camera camera() const = 0;
  [[nodiscard]] virtual std::vector<Key> keys() const = 0;

  virtual void handle(const Input& input, double step) = 0;
  /// Into the bound framebuffer, which is cleared and has `size`. `live` has an ocean.
  virtual void draw(const LiveOcean& live, glm::ivec2 size) = 0;
};

/// The scene of NVIDIA's oceanFFT sample: one tile, from vertex buffers.
std::unique_ptr<Scene> make_classic_scene(const std::optional<Camera>& camera, double tile);
/// All cascades out to the horizon, from textures.
std::unique_ptr<Scene> make_open_sea_scene(const std::optional<Camera>& camera,
                                           const Quality& quality);

}  // namespace spindrift::demo
