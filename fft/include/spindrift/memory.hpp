#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "spindrift/device.hpp"

namespace spindrift {

namespace detail {

/// What is known of an address without asking a driver.
enum class Place {
  host,     ///< A std::span.
  wrapped,  ///< The host program says that it is the device's.
  cpu,      ///< Of a CPU device.
  gpu,      ///< Of a CUDA device.
};

/// A range without its type.
struct Bytes {
  void* address;
  std::size_t size;
  Place place;

  [[nodiscard]] std::uintptr_t start() const { return reinterpret_cast<std::uintptr_t>(address); }
};

}  // namespace detail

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
  [[nodiscard]] detail::Place place() const;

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
  explicit DeviceView(T* address, std::size_t size, detail::Place place = detail::Place::wrapped)
      : address_(address), size_(size), place_(place) {}

  template <class Mutable>
    requires std::is_same_v<const Mutable, T>
  DeviceView(DeviceView<Mutable> other)
      : DeviceView(other.address(), other.size(), other.place()) {}

  [[nodiscard]] T* address() const { return address_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }
  [[nodiscard]] detail::Place place() const { return place_; }
  /// `count` elements from `first` on. Throws if they are not all in this view.
  [[nodiscard]] DeviceView subview(std::size_t first, std::size_t count) const;

 private:
  T* address_ = nullptr;
  std::size_t size_ = 0;
  detail::Place place_ = detail::Place::wrapped;
};

/// The view of a temporary DeviceArray, which has taken over its memory.
template <class T>
class OwningDeviceView : public DeviceView<T> {
 public:
  OwningDeviceView(DeviceView<T> view, DeviceMemory&& memory)
      : DeviceView<T>(view), memory_(std::make_shared<DeviceMemory>(std::move(memory))) {}

 private:
  std::shared_ptr<DeviceMemory> memory_;  // Shared, since views are copied.
};

/// An owned array in a device's memory. The contents start undefined. A move leaves it empty.
template <class T>
class DeviceArray {
 public:
  DeviceArray() = default;
  DeviceArray(const Device& device, std::size_t size) : memory_(device, size, sizeof(T)) {}

  [[nodiscard]] T* address() const { return static_cast<T*>(memory_.address()); }
  [[nodiscard]] std::size_t size() const { return memory_.bytes() / sizeof(T); }
  [[nodiscard]] DeviceView<T> view() const& {
    return DeviceView<T>(address(), size(), memory_.place());
  }
  [[nodiscard]] OwningDeviceView<T> view() && { return {view(), std::move(memory_)}; }

 private:
  DeviceMemory memory_;
};

namespace detail {

template <class T>
Bytes bytes_of(DeviceView<T> view) {
  return {const_cast<std::remove_const_t<T>*>(view.address()), view.bytes(), view.place()};
}

template <class T>
Bytes bytes_of(std::span<T> span) {
  return {const_cast<std::remove_const_t<T>*>(span.data()), span.size_bytes(), Place::host};
}

bool overlap(Bytes a, Bytes b);
void require_within(std::size_t first, std::size_t count, std::size_t size);
/// One side is the host's and the other the device's.
void copy(const Device& device, Bytes from, Bytes to);

}  // namespace detail

template <class T>
DeviceView<T> DeviceView<T>::subview(std::size_t first, std::size_t count) const {
  detail::require_within(first, count, size_);
  return DeviceView(address_ + first, count, place_);
}

/// Copies host memory to a view of the same size. The copy is done when it returns.
template <class T>
void upload(const Device& device, std::span<const std::type_identity_t<T>> from, DeviceView<T> to) {
  detail::copy(device, detail::bytes_of(from), detail::bytes_of(to));
}

/// Copies a view to host memory of the same size, after all work that was asked for before.
template <class T>
void download(const Device& device, DeviceView<T> from, std::span<std::remove_const_t<T>> to) {
  detail::copy(device, detail::bytes_of(from), detail::bytes_of(to));
}

}  // namespace spindrift
