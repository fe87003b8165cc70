#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

#include "spindrift/engine.hpp"
#include "spindrift/pimpl.hpp"
#include "spindrift/range.hpp"

namespace spindrift {

namespace limits {
inline constexpr std::size_t mesh_vertices = 30'000'000;
inline constexpr Range mesh_place{-1e6, 1e6};
inline constexpr Range glow{0, 1000};
}  // namespace limits

struct MeshVertex {
  std::array<float, 3> position{};  ///< Metres.
  std::array<float, 3> normal{0, 1, 0};
  std::array<float, 3> colour{0.8F, 0.8F, 0.8F};  ///< Linear reflectance, 0 to 1.
  float roughness = 0.5F;                         ///< 0 is gloss paint, 1 is canvas.
  float glow = 0;                                 ///< 1 is a lamp of that colour.
};

/// Triangles for a Renderer to light. Make it where the engine's GL context is current.
class Mesh {
 public:
  /// Three vertices a triangle, which are copied. Both sides are drawn, so any winding will do.
  Mesh(const Engine& engine, std::span<const MeshVertex> triangles);
  Mesh(Mesh&&) noexcept;
  Mesh& operator=(Mesh&&) noexcept;
  ~Mesh();

  /// For the library's own layers; the type is not public.
  struct Parts;
  [[nodiscard]] const Parts& parts() const { return *parts_; }

 private:
  detail::Pimpl<std::unique_ptr<Parts>, "Mesh"> parts_;
};

/// A mesh somewhere in the world. Many may share one.
struct Model {
  const Mesh* mesh = nullptr;
  std::array<double, 3> position{};  ///< Of the mesh's origin.
  /// From the mesh's axes to the world's, by columns: a rotation, which may also scale.
  std::array<float, 9> axes{1, 0, 0, 0, 1, 0, 0, 0, 1};
};

}  // namespace spindrift
