#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>

#include "spindrift/engine.hpp"
#include "spindrift/pimpl.hpp"
#include "spindrift/sea.hpp"

namespace spindrift {

enum class Storage {
  texture,  ///< A GL_TEXTURE_2D_ARRAY for each plane, a layer a cascade, repeating and filtered.
  buffer,   ///< A buffer for each plane, [cascade][z][x], tightly packed.
};

enum class Precision { float32, float16 };

struct OceanOutput {
  Storage storage = Storage::texture;
  Precision precision = Precision::float32;
  /// Fills all mip levels of a texture in every frame. Buffers have none.
  bool mipmaps = true;
  /// `mapped` falls back to `copied` where the machine cannot share.
  Sharing sharing = Sharing::mapped;
  /// For each Plane, the host's own object to write into, or 0 for one of the ocean's. It has
  /// immutable storage of the sea's size and of the kind asked for above; a buffer may be longer.
  /// The host keeps it and its parameters, and deletes it after the ocean.
  std::array<unsigned, 3> gl_names{};
};

/// A Sea in OpenGL objects. Make, change and publish it on a thread where the engine's GL context
/// is current; compute() may be called on any thread.
class Ocean {
 public:
  Ocean(const Engine& engine, const SeaSettings& settings, const OceanOutput& output = {});
  /// Takes a sea that was made on the engine's device, perhaps by a worker thread.
  Ocean(const Engine& engine, Sea sea, const OceanOutput& output = {});
  Ocean(Ocean&&) noexcept;
  Ocean& operator=(Ocean&&) noexcept;
  ~Ocean();

  /// compute(), then publish(). None of the three allocates, and with mapped sharing none waits.
  void update(double seconds);
  /// Does all the work that needs no OpenGL.
  void compute(double seconds);
  /// Puts the sea that was computed last into the OpenGL objects.
  void publish();

  /// With the lengths of the tiles in use. Automatic ones may double or halve in any change().
  [[nodiscard]] SeaSettings settings() const;
  /// As Sea::change(), taking effect at the next compute(). A new resolution or number of tiles
  /// replaces and fills the OpenGL objects at once. If it throws, as when memory runs out, the old
  /// sea stays. While time runs on, the old foam is left to fade.
  void change(const SeaSettings& settings);
  /// See Sea::resolved_height(). It waits for the GPU.
  [[nodiscard]] double resolved_height() const;

  /// Those of the sea that was published last, until the next publish() or change(). This and the
  /// next two belong to the GL thread.
  [[nodiscard]] const SeaSettings& published_settings() const&;
  [[nodiscard]] SeaSettings published_settings() const&& { return published_settings(); }
  /// Its time.
  [[nodiscard]] double seconds() const;
  /// Foam moves in ticks of 0.1 s. Its plane holds that of the ticks before and after seconds(),
  /// and mix(r, g, foam_blend()) is the foam then.
  [[nodiscard]] float foam_blend() const;

  [[nodiscard]] const Engine& engine() const&;
  [[nodiscard]] Engine engine() const&& { return engine(); }
  /// The name of the plane's texture or buffer. The ocean owns it, unless the host gave it.
  [[nodiscard]] unsigned gl_name(Plane plane) const;
  [[nodiscard]] OceanOutput output() const;
  /// Bytes in the OpenGL objects.
  [[nodiscard]] std::size_t gl_bytes() const;
  [[nodiscard]] Sharing sharing() const;
  /// One line: why this is not CUDA with mapped sharing. Empty if it is.
  [[nodiscard]] std::string reason() const;

 private:
  friend class Gauge;
  struct Parts;
  detail::Pimpl<std::unique_ptr<Parts>, "Ocean"> parts_;
};

}  // namespace spindrift
