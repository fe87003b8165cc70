#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

#include "spindrift/device.hpp"

namespace spindrift {

/// An owned block of a device's memory, aligned for any vector access. It keeps the device alive.
class DeviceMemory {
 public:
  DeviceMemory() = default;
  /// The contents are undefined.
  DeviceMemory(const Device& device, std::size_t count, std::size_t element_bytes)
      : DeviceMemory(device.executor(), count, element_bytes) {}
  /// For the library's own layers.
  DeviceMemory(const std::shared_ptr<fft::Executor>& executor, std::size_t count,
               std::size_t element_bytes);

  /// On CUDA this is a device address: do not read through it.
  [[nodiscard]] void* address() const { return block_.get(); }
  [[nodiscard]] std::size_t bytes() const { return block_ ? block_.get_deleter().bytes : 0; }

 private:
  struct Release {
    std::shared_ptr<fft::Executor> executor;
    std::size_t bytes;
    void operator()(void* address) const noexcept;
  };
  std::unique_ptr<void, Release> block_;
};

/// A sized range of a device's memory, which it does not own. Host memory is a std::span, and
/// neither converts to the other, so the two cannot be swapped by mistake.
template <class T>
class DeviceView {
 public:
  DeviceView() = default;
  /// Wraps the host program's own device pointer; on the CPU back end, any pointer.
  explicit DeviceView(T* address, std::size_t size) : address_(address), size_(size) {}

  template <class Mutable>
    requires std::is_same_v<const Mutable, T>
  DeviceView(DeviceView<Mutable> other) : address_(other.address()), size_(other.size()) {}

  [[nodiscard]] T* address() const { return address_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }
  /// `count` elements from `first` on. Throws if they are not all in this view.
  [[nodiscard]] DeviceView subview(std::size_t first, std::size_t count) const;

 private:
  T* address_ = nullptr;
  std::size_t size_ = 0;
};

/// An owned array in a device's memory. The contents start undefined.
template <class T>
class DeviceArray {
 public:
  DeviceArray() = default;
  DeviceArray(const Device& device, std::size_t size) : memory_(device, size, sizeof(T)) {}

  [[nodiscard]] T* address() const { return static_cast<T*>(memory_.address()); }
  [[nodiscard]] std::size_t size() const { return memory_.bytes() / sizeof(T); }
  [[nodiscard]] DeviceView<T> view() const { return DeviceView<T>(address(), size()); }

 private:
  DeviceMemory memory_;
};

namespace detail {
void require_within(std::size_t first, std::size_t count, std::size_t size);
void upload(const Device& device, std::span<const std::byte> from, void* to, std::size_t to_bytes);
void download(const Device& device, const void* from, std::size_t from_bytes,
              std::span<std::byte> to);
}  // namespace detail

template <class T>
DeviceView<T> DeviceView<T>::subview(std::size_t first, std::size_t count) const {
  detail::require_within(first, count, size_);
  return DeviceView(address_ + first, count);
}

/// Copies host memory to a view of the same size. The copy is done when it returns.
template <class T>
void upload(const Device& device, std::span<const std::type_identity_t<T>> from, DeviceView<T> to) {
  detail::upload(device, std::as_bytes(from), to.address(), to.bytes());
}

/// Copies a view to host memory of the same size, after all work that was asked for before.
template <class T>
void download(const Device& device, DeviceView<T> from, std::span<std::remove_const_t<T>> to) {
  detail::download(device, from.address(), from.bytes(), std::as_writable_bytes(to));
}

}  // namespace spindrift
