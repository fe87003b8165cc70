#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "spindrift/engine.hpp"
#include "spindrift/memory.hpp"
#include "spindrift/pimpl.hpp"

namespace spindrift {

/// One of the host's OpenGL buffers, opened to the engine's device so that a transform can read it
/// or land in it. The host keeps the buffer, and deletes it after this. Make and use it on a
/// thread where the engine's GL context is current.
class SharedBuffer {
 public:
  /// `mapped` falls back to `copied` where the machine cannot share.
  SharedBuffer(const Engine& engine, unsigned buffer, Sharing sharing = Sharing::mapped);
  SharedBuffer(SharedBuffer&&) noexcept;
  SharedBuffer& operator=(SharedBuffer&&) noexcept;
  ~SharedBuffer();

  /// Calls `use` with `count` elements from element `first` on, as a DeviceView<T> that holds the
  /// buffer's contents and is valid during the call, on any thread. GL sees the changes afterwards;
  /// the rest of the buffer stays as it is. A buffer that got a new size is attached again.
  template <class T, class Use>
  void with_range(std::size_t first, std::size_t count, Use use) {
    open(first, count, sizeof(T), [&use, count](detail::Bytes range) {
      use(DeviceView<T>(static_cast<T*>(range.address), count, range.place));
    });
  }

  [[nodiscard]] Sharing sharing() const;
  /// One line: why this is not CUDA with mapped sharing. Empty if it is.
  [[nodiscard]] std::string reason() const;

 private:
  void open(std::size_t first, std::size_t count, std::size_t element_bytes,
            const std::function<void(detail::Bytes)>& use);

  class Attachment;
  detail::Pimpl<std::unique_ptr<Attachment>, "SharedBuffer"> attachment_;
};

}  // namespace spindrift
