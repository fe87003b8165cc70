#include "engine/c/handles.hpp"
#include "spindrift/shared_buffer.hpp"

using namespace spindrift;
using namespace spindrift::c;

namespace {

struct Array {
  Device device;
  DeviceArray<std::byte> bytes;
};

constexpr SpindriftDeviceOptions default_options() {
  SpindriftDeviceOptions options{};
  options.cuda_ordinal = -1;
  return options;
}

const char* or_empty(const char* text) { return text != nullptr ? text : ""; }

DeviceOptions options_of(const SpindriftDeviceOptions& given) {
  return {.backend = choice("backend", given.backend, Backend::cpu),
          .memory_limit = unless_zero(given.memory_limit),
          .cuda = {.ordinal =
                       given.cuda_ordinal == -1 ? std::nullopt : std::optional(given.cuda_ordinal),
                   .private_context = given.cuda_private_context != 0,
                   .context = static_cast<CUctx_st*>(given.cuda_context),
                   .stream = static_cast<CUstream_st*>(given.cuda_stream),
                   .library_folder = or_empty(given.library_folder),
                   .cache_folder = or_empty(given.cache_folder),
                   .kernel_folder = or_empty(given.kernel_folder),
                   .compile_for = unless_zero(given.cuda_compile_for)},
          .cpu = {.threads = given.cpu_threads}};
}

DeviceAndEngine open_device(const SpindriftDeviceOptions& given) {
  if (given.gl_loader == nullptr) {
    return {Device(options_of(given)), std::nullopt};
  }
  const Engine engine({.gl_loader = given.gl_loader, .device = options_of(given)});
  return {engine.device(), engine};
}

}  // namespace

SPINDRIFT_HANDLE(SpindriftArray, Array);
SPINDRIFT_HANDLE(SpindriftBuffer, SharedBuffer);

const Engine& DeviceAndEngine::engine() const {
  if (!optional_engine) {
    refuse("`device` was made without OpenGL.", "Set gl_loader in its options.");
  }
  return *optional_engine;
}

void DeviceAndEngine::explain(const Call& call, const std::string& reason) const {
  if (reason != device.info().reason) {
    call.log()(SPINDRIFT_LOG_WARNING, reason.c_str());
  }
}

void spindrift_device_options_init(SpindriftDeviceOptions* options, uint32_t size) {
  write_struct(default_options(), options, size);
}

SpindriftStatus spindrift_device_create(const SpindriftDeviceOptions* options,
                                        SpindriftDevice** device, SpindriftError* error) {
  Call call(error);
  return call.create("device", device, [&] {
    const SpindriftDeviceOptions given = read_struct("options", options, default_options());
    call.use({given.log, given.log_user});
    DeviceAndEngine opened = open_device(given);
    call.log()(SPINDRIFT_LOG_INFO, opened.device.info().name.c_str());
    if (given.backend != SPINDRIFT_BACKEND_CPU) {
      call.log()(SPINDRIFT_LOG_WARNING, opened.device.info().reason.c_str());
    }
    return opened;
  });
}

void spindrift_device_destroy(SpindriftDevice* device) { destroy(device); }

SpindriftStatus spindrift_device_info(const SpindriftDevice* device, SpindriftDeviceInfo* info,
                                      uint32_t size, SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    const Device& opened = call.open("device", device).device;
    const DeviceState state = opened.state();
    require_written("info", write_struct({.size = 0,
                                          .backend = static_cast<int32_t>(opened.info().backend),
                                          .name = opened.info().name.c_str(),
                                          .reason = opened.info().reason.c_str(),
                                          .cuda_context = opened.cuda_context(),
                                          .cuda_stream = opened.cuda_stream(),
                                          .memory_in_use = state.memory_in_use,
                                          .compilations = state.compilations},
                                         info, size));
  });
}

SpindriftStatus spindrift_device_finish(const SpindriftDevice* device, SpindriftError* error) {
  Call call(error);
  return call.run([&] { call.open("device", device).device.finish(); });
}

SpindriftStatus spindrift_array_create(const SpindriftDevice* device, uint64_t bytes,
                                       SpindriftArray** array, SpindriftError* error) {
  Call call(error);
  return call.create("array", array, [&] {
    const Device& opened = call.open("device", device).device;
    return Array{opened, {opened, bytes}};
  });
}

void spindrift_array_destroy(SpindriftArray* array) { destroy(array); }

SpindriftStatus spindrift_array_address(const SpindriftArray* array, void** address,
                                        SpindriftError* error) {
  Call call(error);
  return call.run(
      [&] { required("address", address) = call.open("array", array).bytes.address(); });
}

SpindriftStatus spindrift_array_upload(SpindriftArray* array, uint64_t offset, const void* from,
                                       uint64_t bytes, SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    const Array& opened = call.open("array", array);
    upload(opened.device, span_of("from", static_cast<const std::byte*>(from), bytes),
           opened.bytes.view().subview(offset, bytes));
  });
}

SpindriftStatus spindrift_array_download(const SpindriftArray* array, uint64_t offset, void* to,
                                         uint64_t bytes, SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    const Array& opened = call.open("array", array);
    download(opened.device, opened.bytes.view().subview(offset, bytes),
             span_of("to", static_cast<std::byte*>(to), bytes));
  });
}

SpindriftStatus spindrift_buffer_create(const SpindriftDevice* device, uint32_t gl_buffer,
                                        SpindriftBuffer** buffer, SpindriftError* error) {
  Call call(error);
  return call.create("buffer", buffer, [&] {
    const DeviceAndEngine& opened = call.open("device", device);
    SharedBuffer shared(opened.engine(), gl_buffer);
    opened.explain(call, shared.reason());
    return shared;
  });
}

void spindrift_buffer_destroy(SpindriftBuffer* buffer) { destroy(buffer); }

SpindriftStatus spindrift_buffer_with_range(SpindriftBuffer* buffer, uint64_t offset,
                                            uint64_t bytes, SpindriftBufferUse use, void* user,
                                            SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    SharedBuffer& opened = call.open("buffer", buffer);
    require_pointer("use", use != nullptr);
    opened.with_range<std::byte>(
        offset, bytes, [&](DeviceView<std::byte> range) { use(user, range.address(), bytes); });
  });
}
