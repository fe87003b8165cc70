#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>

#include "spindrift/engine.hpp"
#include "spindrift/look.hpp"
#include "spindrift/mesh.hpp"
#include "spindrift/ocean.hpp"
#include "spindrift/pimpl.hpp"
#include "spindrift/pixel_format.hpp"

namespace spindrift {

class Wake;

namespace limits {
inline constexpr Range camera_place{-1e9, 1e9};
inline constexpr Range camera_height{-20'000, 100'000};
}  // namespace limits

/// How much work a picture may take.
enum class RenderQuality {
  low,     ///< For software OpenGL. A large picture is drawn smaller and stretched.
  medium,  ///< For integrated GPUs. Edges have four samples.
  high,    ///< Every pixel is shaded four times, and the clouds drift.
};

/// "low", "medium" or "high".
std::string_view to_string(RenderQuality quality);
/// The best that moves smoothly on the engine's OpenGL device. It draws and times a few frames,
/// which takes as long as making two or three Renderers, so keep the answer.
RenderQuality quality_for(const Engine& engine);

/// Where a projection puts depth: OpenGL's own range, or that of glClipControl(GL_ZERO_TO_ONE).
enum class ClipDepth { minus_one_to_one, zero_to_one };

/// The host's camera. Matrices are by columns, as OpenGL and GLM have them.
struct Camera {
  /// Metres, with y up and the mean sea at 0. It may be under water.
  std::array<double, 3> position{0, 5, 0};
  /// From the world's axes to the eye's, which looks along -z. Its translation is not read.
  std::array<float, 16> view{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  /// Any perspective: off centre, without a far plane, or with reversed depth. The sea reaches the
  /// horizon even so, and what lies beyond the far plane gets the farthest depth.
  std::array<float, 16> projection{};
  ClipDepth clip_depth = ClipDepth::minus_one_to_one;
};

/// A rectangle of one of the host's framebuffers, which may be multisampled.
struct RenderTarget {
  unsigned framebuffer = 0;
  int width = 0;
  int height = 0;
  int x = 0;
  int y = 0;
  /// `srgb` is for display, through a filmic curve. `linear` is for a float target that the host
  /// tone-maps: exposed light with no curve, in which white foam in the sun is near 1.
  Encoding encoding = Encoding::srgb;
  /// Leaves the pixels whose depth is nearer, for a host that clears and draws its own things
  /// first. Otherwise all colour and depth in the rectangle are replaced, and need no clearing.
  bool keep_nearer = false;
};

/// What is in the picture beside the sea and the sky.
struct Scenery {
  Look look{};
  const Wake* wake = nullptr;  ///< Made with an Engine, and as it was last published.
  std::span<const Model> models{};
};

/// Draws an Ocean under a sky. Make and use it on a thread where the engine's GL context is
/// current. Each call leaves OpenGL's state as it found it.
class Renderer {
 public:
  /// Compiles shaders and the bloom's kernels, which can take a second.
  Renderer(const Engine& engine, RenderQuality quality);
  explicit Renderer(const Engine& engine) : Renderer(engine, quality_for(engine)) {}
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// Writes colour and depth for the sea as it was last published. The ocean's storage is textures,
  /// with mip levels. Any argument may differ from one call to the next. The ocean and the wake may
  /// be of another context in the renderer's share group; meshes are of its own context.
  void draw(const Ocean& ocean, const Camera& camera, const RenderTarget& target,
            const Scenery& scenery = {});

  [[nodiscard]] RenderQuality quality() const;

 private:
  class Parts;
  detail::Pimpl<std::unique_ptr<Parts>, "Renderer"> parts_;
};

}  // namespace spindrift
