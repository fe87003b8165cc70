#include "engine/c/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "spindrift.h"
#include "spindrift/error.hpp"

namespace spindrift::c {
namespace {

/// Structs grow by multiples of 8 bytes, so that no member can land in an older one's padding.
bool is_struct_size(std::uint32_t size) { return size > 0 && size % 8 == 0 && size <= 4096; }

}  // namespace

void refuse(std::string cause, std::string fix) {
  throw Error(ErrorKind::invalid_input, std::move(cause), std::move(fix));
}

void refuse_null(std::string_view name) { refuse(fmt::format("`{}` is null.", name), ""); }

void require_count(std::string_view name, std::uint64_t count, std::uint64_t most) {
  if (count > most) {
    refuse(fmt::format("`{}` is said to have {} elements.", name, count),
           fmt::format("Give at most {}.", most));
  }
}

void require_choice(std::string_view name, std::int32_t value, std::int32_t first,
                    std::int32_t last) {
  if (value < first || value > last) {
    refuse(fmt::format("`{}` is {}.", name, value),
           fmt::format("Give one of its constants, from {} to {}.", first, last));
  }
}

detail::Place place_of(std::int32_t memory) {
  require_choice("memory", memory, SPINDRIFT_HOST_MEMORY, SPINDRIFT_DEVICE_MEMORY);
  return memory == SPINDRIFT_HOST_MEMORY ? detail::Place::host : detail::Place::wrapped;
}

void read_sized(std::string_view name, const void* theirs, std::span<std::byte> ours) {
  if (theirs == nullptr) {
    return;
  }
  std::uint32_t size = 0;
  std::memcpy(&size, theirs, sizeof size);
  if (!is_struct_size(size)) {
    refuse(fmt::format("`{}` has a size of {}.", name, size),
           "Give it to its init function first, with its sizeof.");
  }
  const std::span given(static_cast<const std::byte*>(theirs), size);
  const std::size_t known = std::min(given.size(), ours.size());
  if (std::ranges::any_of(given.subspan(known), [](std::byte b) { return b != std::byte{}; })) {
    refuse(fmt::format("`{}` sets a member that Spindrift {} does not have.", name,
                       spindrift_version()),
           "Use a library as new as the header, or leave the newer members at 0.");
  }
  std::ranges::copy(given.first(known), ours.begin());
}

bool write_sized(std::span<const std::byte> ours, void* theirs, std::uint32_t size) noexcept {
  if (theirs == nullptr || !is_struct_size(size)) {
    return false;
  }
  std::memset(theirs, 0, size);
  std::memcpy(theirs, ours.data(), std::min<std::size_t>(size, ours.size()));
  std::memcpy(theirs, &size, sizeof size);
  return true;
}

void require_written(std::string_view name, bool written) {
  if (!written) {
    refuse(fmt::format("`{}` is null, or `size` is not its sizeof.", name), "");
  }
}

}  // namespace spindrift::c
