#include "spindrift/memory.hpp"

#include <fmt/format.h>

#include "fft/executor.hpp"
#include "spindrift/error.hpp"

namespace spindrift {
namespace {

// Far more than any machine has, and little enough that sums of sizes cannot overflow.
constexpr std::size_t most_bytes = std::size_t{1} << 48;

void require_same_size(std::size_t from, std::size_t to) {
  if (from != to) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("A copy of {} bytes was given room for {}.", from, to),
                "Give both sides the same size.");
  }
}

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

void DeviceMemory::Release::operator()(void* address) const noexcept {
  executor->release(address, bytes);
}

void detail::require_within(std::size_t first, std::size_t count, std::size_t size) {
  if (first > size || count > size - first) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("{} elements from {} on do not fit a view of {}.", count, first, size),
                "Ask for a range inside the view.");
  }
}

void detail::upload(const Device& device, std::span<const std::byte> from, void* to,
                    std::size_t to_bytes) {
  require_same_size(from.size(), to_bytes);
  if (!from.empty()) {
    device.executor()->upload(from.data(), to, to_bytes);
  }
}

void detail::download(const Device& device, const void* from, std::size_t from_bytes,
                      std::span<std::byte> to) {
  require_same_size(from_bytes, to.size());
  if (!to.empty()) {
    device.executor()->download(from, to.data(), from_bytes);
  }
}

}  // namespace spindrift
