#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/filter/kernels/pixels.hpp"
#include "engine/gl/host_picture.hpp"
#include "engine/gl/route.hpp"
#include "spindrift/filter.hpp"

namespace spindrift::filter {

enum Role { input_end, output_end, spectrum_end, roles };

/// Brings a filter's pictures to the device and back, wherever they are.
class Ends {
 public:
  using Memories = std::array<detail::Bytes, roles>;
  using Pictures = std::array<Pixels, roles>;

  /// `engine` is null for a filter that was given only a device.
  Ends(const Device& device, const Engine* engine, const FilterOptions& options);

  [[nodiscard]] const PixelFormat& format(Role role) const { return ends_.at(role).format; }
  [[nodiscard]] PixelCode code(Role role) const;
  [[nodiscard]] const gl::Route& route() const { return route_; }

  /// Checks the memories, and calls `work` with pictures that kernels can reach.
  template <class Work>
  void with_pictures(const Memories& memories, Work work) {
    check(memories);
    bring_input(memories[input_end]);
    if (route_.share) {
      route_.share->while_mapped([&] { work(pictures(memories)); });
    } else {
      work(pictures(memories));
    }
    deliver(memories);
  }

 private:
  struct End {
    std::string_view name;
    PixelFormat format;
    std::size_t bytes;
    std::optional<gl::HostPicture> in_gl;
    std::size_t shared_object = 0;
    DeviceMemory copy;  ///< For what kernels cannot reach.
  };

  void add(std::string_view name, const FilterEnd& end, const Engine* engine);
  void choose_route(const Engine& engine, Sharing wanted);
  void check(const Memories& memories) const;
  void check_reachable(const End& end, detail::Bytes memory) const;
  [[nodiscard]] bool by_copy(const End& end, detail::Bytes memory) const;
  void bring_input(detail::Bytes memory);
  [[nodiscard]] Pictures pictures(const Memories& memories);
  void deliver(const Memories& memories);
  void* copy_of(End& end);

  Device device_;
  int width_;
  int height_;
  std::vector<End> ends_;
  gl::Route route_;
  std::vector<std::byte> between_gl_and_gpu_;
};

}  // namespace spindrift::filter
