#include "spindrift/error.hpp"

#include <fmt/format.h>

#include <utility>

namespace spindrift {
namespace {

std::string one_line(const std::string& cause, const std::string& fix, const std::string& call,
                     int code) {
  std::string line = cause;
  if (!fix.empty()) {
    line += " " + fix;
  }
  if (!call.empty()) {
    line += code == 0 ? fmt::format(" [{}]", call) : fmt::format(" [{} gave {}]", call, code);
  }
  return line;
}

}  // namespace

Error::Error(ErrorKind kind, std::string cause, std::string fix, std::string call, int code)
    : std::runtime_error(one_line(cause, fix, call, code)),
      parts_(std::make_shared<const Parts>(
          Parts{kind, std::move(cause), std::move(fix), std::move(call), code})) {}

}  // namespace spindrift
