#pragma once

#include <memory>

#include "demos/ocean/live_ocean.hpp"
#include "demos/view/view.hpp"
#include "spindrift/scene.hpp"

namespace spindrift::demo {

/// One way to draw an ocean, with its camera and the controls that move it.
class Scene {
 public:
  virtual ~Scene() = default;

  [[nodiscard]] virtual Viewpoint camera() const = 0;
  /// Takes what it has a use for: the camera, the look, the size of the tile.
  virtual void show(const SeaScene& scene) = 0;
  [[nodiscard]] virtual std::vector<Key> keys() const = 0;

  virtual void handle(const Input& input, double step) = 0;
  /// Fills the framebuffer. `live` has an ocean in the scene's kind of storage.
  virtual void draw(const LiveOcean& live, unsigned framebuffer, glm::ivec2 size) = 0;
};

/// The scene of NVIDIA's oceanFFT sample: one tile, from vertex buffers.
std::unique_ptr<Scene> make_classic_scene();

/// Binds a framebuffer, all of it, and makes it black and empty.
void clear(unsigned framebuffer, glm::ivec2 size);

}  // namespace spindrift::demo
