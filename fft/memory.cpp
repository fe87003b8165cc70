#include "spindrift/memory.hpp"

#include <fmt/format.h>

#include "fft/executor.hpp"
#include "spindrift/error.hpp"

namespace spindrift {
namespace {

// Far more than any machine has, and little enough that sums of sizes cannot overflow.
constexpr std::size_t most_bytes = std::size_t{1} << 48;

}  // namespace

DeviceMemory::DeviceMemory(const std::shared_ptr<fft::Executor>& executor, std::size_t count,
                           std::size_t element_bytes) {
  if (count == 0 || element_bytes == 0) {
    return;
  }
  if (count > most_bytes / element_bytes) {
    throw Error(ErrorKind::out_of_memory,
                fmt::format("No memory holds {} elements of {} bytes.", count, element_bytes),
                "Ask for a smaller size.");
  }
  const std::size_t bytes = count * element_bytes;
  block_ = {executor->allocate(bytes), Release{executor, bytes}};
}

detail::Place DeviceMemory::place() const {
  return block_ ? block_.get_deleter().executor->place() : detail::Place::wrapped;
}

void DeviceMemory::Release::operator()(void* address) const noexcept {
  executor->release(address, bytes);
}

bool detail::overlap(Bytes a, Bytes b) {
  return a.start() < b.start() + b.size && b.start() < a.start() + a.size;
}

void detail::require_within(std::size_t first, std::size_t count, std::size_t size) {
  if (first > size || count > size - first) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("{} elements from {} on do not fit a view of {}.", count, first, size),
                "Ask for a range inside the view.");
  }
}

void detail::copy(const Device& device, Bytes from, Bytes to) {
  if (from.size != to.size) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("A copy of {} bytes was given room for {}.", from.size, to.size),
                "Give both sides the same size.");
  }
  if (from.size == 0) {
    return;
  }
  fft::Executor& executor = *device.executor();
  if (from.place == Place::host) {
    executor.require_own(to);
    executor.upload(from.address, to.address, to.size);
  } else {
    executor.require_own(from);
    executor.download(from.address, to.address, to.size);
  }
}

}  // namespace spindrift
