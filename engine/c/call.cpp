#include "engine/c/call.hpp"

#include <fmt/core.h>

#include <array>
#include <new>

#include "spindrift/error.hpp"

namespace spindrift::c {
namespace {

static_assert(static_cast<int>(ErrorKind::invalid_input) + 1 == SPINDRIFT_INVALID_INPUT &&
              static_cast<int>(ErrorKind::failed) + 1 == SPINDRIFT_FAILED);

/// Allocates nothing, since memory may be what ran out.
SpindriftError describe(std::string_view signature, SpindriftStatus status, int code,
                        const char* words) {
  signature = signature.substr(0, signature.find('('));
  const std::string_view function = signature.substr(signature.rfind(' ') + 1);
  SpindriftError error{.status = status, .code = code, .message = {}};
  char* last = std::end(error.message) - 1;
  fmt::format_to_n(error.message, sizeof error.message, "{}: {}", function, words);
  // A message that is cut must not end inside a character.
  while ((*last & 0xC0) == 0x80 && last != error.message) {
    --last;
  }
  *last = '\0';
  return error;
}

}  // namespace

void Call::enter(std::string_view name, const Header& header, const char* type) {
  if (log_.function == nullptr) {
    log_ = header.log;
  }
  if (std::string_view(header.type) != type) {
    refuse(fmt::format("`{}` is a {}.", name, header.type), fmt::format("Give a {}.", type));
  }
}

SpindriftStatus Call::report() const noexcept {
  SpindriftError error{};
  try {
    throw;
  } catch (const Error& ours) {
    error = describe(signature_, static_cast<int>(ours.kind()) + 1, ours.code(), ours.what());
  } catch (const std::bad_alloc&) {
    error = describe(signature_, SPINDRIFT_OUT_OF_MEMORY, 0, "The host's memory ran out.");
  } catch (const std::exception& other) {
    error = describe(signature_, SPINDRIFT_FAILED, 0, other.what());
  } catch (...) {
    error = describe(signature_, SPINDRIFT_FAILED, 0, "A callback threw an exception.");
  }
  if (error_ != nullptr) {
    *error_ = error;
  }
  try {
    log_(SPINDRIFT_LOG_ERROR, error.message);
  } catch (...) {  // NOLINT(bugprone-empty-catch): the status tells of the first failure.
  }
  return error.status;
}

}  // namespace spindrift::c

const char* spindrift_version() { return SPINDRIFT_VERSION; }

const char* spindrift_status_name(SpindriftStatus status) {
  constexpr std::array names{"ok",          "invalid input", "unavailable", "out of memory",
                             "device lost", "failed"};
  return status >= 0 && status < std::ssize(names) ? names[status] : "unknown status";
}
