#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include "spindrift/error.hpp"

namespace spindrift::detail {

/// A string literal as a template's argument.
template <std::size_t Size>
struct ClassName {
  consteval ClassName(const char (&literal)[Size]) { std::copy_n(literal, Size, text.begin()); }

  std::array<char, Size> text{};
};

[[noreturn]] inline void refuse_moved_from(const std::string& class_name) {
  throw Error(ErrorKind::invalid_input, "This " + class_name + " was moved from.",
              "Use the object that it was moved to, or assign another to it first.");
}

/// The smart pointer from a public class to its implementation. A move leaves it null, and using it
/// then throws an Error that names the class.
template <class Pointer, ClassName Owner>
class Pimpl {
 public:
  Pimpl() = default;
  Pimpl(Pointer pointer) : pointer_(std::move(pointer)) {}

  Pimpl& operator=(Pointer pointer) {
    pointer_ = std::move(pointer);
    return *this;
  }

  [[nodiscard]] const Pointer& pointer() const {
    require();
    return pointer_;
  }
  auto* operator->() const { return pointer().get(); }
  auto& operator*() const { return *pointer(); }

  /// For a member that does not go through the pointer.
  void require() const {
    if (!pointer_) {
      refuse_moved_from(Owner.text.data());
    }
  }

 private:
  Pointer pointer_;
};

}  // namespace spindrift::detail
