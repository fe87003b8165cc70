#pragma once

#include <memory>
#include <string>
#include <vector>

#include "spindrift.h"
#include "tests/support/devices.hpp"

namespace spindrift::test {

/// A struct of the C interface with its defaults.
template <class Struct, class... Others>
Struct fresh(void (*init)(Struct*, uint32_t, Others...), Others... others) {
  Struct value;
  init(&value, sizeof value, others...);
  return value;
}

/// Calls a C function with an error as its last argument, and throws what that then holds.
template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
  SpindriftError error{};
  const SpindriftStatus status = function(arguments..., &error);
  EXPECT_EQ(status, error.status);
  if (status != SPINDRIFT_OK) {
    throw Error(static_cast<ErrorKind>(status - 1), error.message, "");
  }
}

template <class Handle>
using Owner = std::unique_ptr<Handle, void (*)(Handle*)>;

template <class Handle, class Create, class... Arguments>
Owner<Handle> make(Create create, void (*destroy)(Handle*), Arguments... arguments) {
  Handle* handle = nullptr;
  call(create, arguments..., &handle);
  return {handle, destroy};
}

#define SPINDRIFT_MAKE(what, ...) \
  make(spindrift_##what##_create, spindrift_##what##_destroy, __VA_ARGS__)

#define SPINDRIFT_EXPECT_REFUSAL(words, statement) \
  EXPECT_THAT([&] { statement; }, fails_with(ErrorKind::invalid_input, words))

inline Owner<SpindriftDevice> c_device(Backend backend, SpindriftGlLoader loader = nullptr) {
  auto options = fresh(spindrift_device_options_init);
  options.backend = static_cast<int32_t>(backend);
  options.gl_loader = loader;
  return SPINDRIFT_MAKE(device, &options);
}

inline SpindriftSeaSettings small_c_sea() {
  auto settings = fresh(spindrift_sea_settings_init);
  settings.resolution = 16;
  return settings;
}

template <class T>
uint64_t bytes_in(const std::vector<T>& values) {
  return values.size() * sizeof(T);
}

}  // namespace spindrift::test
