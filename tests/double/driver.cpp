#include <cudaGLTypedefs.h>
#include <cudaTypedefs.h>

#include <cstdio>
#include <cstring>
#include <span>

#include "tests/double/machine.hpp"

namespace spindrift::cuda_double {
namespace {

constexpr int invalid = CUDA_ERROR_INVALID_VALUE;
// The double cannot ask OpenGL for a buffer's size, and pages that are never touched cost nothing.
constexpr std::size_t registered_bytes = std::size_t{1} << 28;

Machine& machine() { return Machine::get(); }
const Faults& faults() { return machine().faults(); }
int current_gpu() { return machine().find(machine().current(), "context").gpu; }

bool is_default(CUstream stream) { return id_of(stream) <= 2; }  // Null, legacy or per-thread.

/// For any call that queues work or waits for it.
void use_stream(CUstream stream) {
  machine().current();
  if (!is_default(stream)) {
    machine().find(id_of(stream), "stream");
  }
  machine().require_healthy();
}

template <class Handle>
void create(Handle* handle, std::string_view kind, std::size_t bytes = 0) {
  store(handle, machine().add({.kind = kind, .context = machine().current(), .bytes = bytes}));
}

/// On a lost device it fails, yet the handle counts as given back, so that leaks still show.
template <class Handle>
void destroy(Handle handle, std::string_view kind) {
  machine().remove(id_of(handle), kind);
  machine().require_healthy();
}

template <class Handle>
Object& use(Handle handle, std::string_view kind) {
  Object& object = machine().find(id_of(handle), kind);
  machine().require_healthy();
  return object;
}

Object& context_of(CUcontext context) { return machine().find(id_of(context), "context"); }

void require_gpu(CUdevice gpu) {
  Machine::require(gpu >= 0 && gpu < faults().gpus, CUDA_ERROR_INVALID_DEVICE);
}

template <unsigned Version>
void create_context(CUcontext* context, unsigned /*flags*/, CUdevice gpu) {
  require_gpu(gpu);
  store(context, machine().add({.kind = "context", .gpu = gpu, .version = Version}));
  Machine::stack().push_back(id_of(*context));
}

void destroy_context(CUcontext context) {
  machine().insist(context_of(context).retains == 0, invalid, "it is a primary context");
  machine().remove(id_of(context), "context");
  if (!Machine::stack().empty() && Machine::stack().back() == id_of(context)) {
    Machine::stack().pop_back();
  }
}

void retain_primary(CUcontext* context, CUdevice gpu) {
  require_gpu(gpu);
  const Id existing = machine().primary_context(gpu);
  store(context,
        existing != 0 ? existing : machine().add({.kind = "context", .gpu = gpu, .version = 3020}));
  ++context_of(*context).retains;
}

void release_primary(CUdevice gpu) {
  const Id context = machine().primary_context(gpu);
  if (--machine().find(context, "context").retains == 0) {
    machine().remove(context, "context");
  }
}

void pop_context(CUcontext* context) {
  Machine::require(!Machine::stack().empty(), CUDA_ERROR_INVALID_CONTEXT);
  if (context != nullptr) {
    store(context, Machine::stack().back());
  }
  Machine::stack().pop_back();
}

void device_attribute(int* value, CUdevice_attribute attribute, CUdevice gpu) {
  require_gpu(gpu);
  const std::map<CUdevice_attribute, int> values{
      {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, faults().architecture / 10},
      {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, faults().architecture % 10},
      {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 99 * 1024},
      {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, 100 * 1024},
      {CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 32 << 20},
      {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 48},
      {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, 1536}};
  machine().insist(values.contains(attribute), invalid, "the double lacks this attribute");
  *value = values.at(attribute);
}

/// An address that the driver does not know gives success and zeros.
void pointer_attributes(unsigned count, CUpointer_attribute* names, void** values,
                        CUdeviceptr address) {
  const auto* found = machine().memory_at(address);
  const auto [start, memory] = found != nullptr ? *found : std::pair<const Id, Object>{};
  for (unsigned n = 0; n < count; ++n) {
    const auto give = [&](auto value) { std::memcpy(values[n], &value, sizeof(value)); };
    switch (names[n]) {
      case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        give(found != nullptr ? unsigned{CU_MEMORYTYPE_DEVICE} : 0U);
        break;
      case CU_POINTER_ATTRIBUTE_IS_MANAGED:
        give(0U);
        break;
      case CU_POINTER_ATTRIBUTE_CONTEXT:
        give(memory.context);
        break;
      case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        give(found != nullptr ? machine().find(memory.context, "context").gpu : -2);
        break;
      case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        give(start);
        break;
      case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
        give(memory.bytes);
        break;
      default:
        machine().insist(false, invalid, "the double lacks this attribute");
    }
  }
}

void* device_range(CUdeviceptr address, std::size_t bytes, CUstream stream) {
  use_stream(stream);
  machine().insist_on_memory(address, bytes);
  void* pointer = nullptr;
  store(&pointer, address);
  return pointer;
}

void launch(const CUlaunchConfig* config, CUfunction function, void** /*arguments*/,
            void** /*extra*/) {
  use(function, "module");
  use_stream(config->hStream);
  const unsigned threads = config->blockDimX * config->blockDimY * config->blockDimZ;
  machine().insist(
      config->gridDimX * config->gridDimY * config->gridDimZ * threads > 0 && threads <= 1024,
      invalid, "no such grid");
  machine().count_launch();
}

void gl_devices(unsigned* count, CUdevice* gpus, unsigned /*room*/, CUGLDeviceList /*list*/) {
  Machine::require(faults().gl_gpu >= 0, CUDA_ERROR_OPERATING_SYSTEM);
  *count = 1;
  *gpus = faults().gl_gpu;
}

void enrol(CUgraphicsResource* resource) {
  Machine::require(current_gpu() == faults().gl_gpu, CUDA_ERROR_INVALID_DEVICE);
  Machine::require(faults().register_error == 0, faults().register_error);
  create(resource, "registration", registered_bytes);
}

template <bool Mapped>
void set_mapped(unsigned count, CUgraphicsResource* resources, CUstream stream) {
  use_stream(stream);
  Machine::require(!Mapped || faults().map_error == 0, faults().map_error);
  for (CUgraphicsResource resource : std::span(resources, count)) {
    Object& object = use(resource, "registration");
    machine().insist(object.mapped != Mapped, invalid, "it is in that state already");
    object.mapped = Mapped;
  }
}

/// A registration's id also serves as its memory and as its arrays.
template <class Handle, class Resource>
void locate(Handle* handle, Resource resource) {
  machine().insist(use(resource, "registration").mapped, CUDA_ERROR_NOT_MAPPED, "it is not mapped");
  store(handle, id_of(resource));
}

/// The function that the driver hands out for the entry on one line of this file.
template <class Pointer, int Line>
struct Thunk;

template <class... Arguments, int Line>
struct Thunk<CUresult (*)(Arguments...), Line> {
  static inline const char* name = nullptr;
  static inline void (*body)(Arguments...) = nullptr;

  static void* bind(const char* its_name, void (*its_body)(Arguments...)) {
    name = its_name;
    body = its_body;
    return reinterpret_cast<void*>(&call);
  }

  static CUresult call(Arguments... arguments) {
    return static_cast<CUresult>(Machine::serve(name, [&] { body(arguments...); }));
  }
};

struct Entry {
  int version;
  void* pointer;
};
using Entries = std::map<std::string_view, Entry>;

// The toolkit's own typedef decides the arguments.
#define SPINDRIFT_ENTRY(name, version, ...) \
  table[#name] = {version, Thunk<PFN_##name##_v##version, __LINE__>::bind(#name, __VA_ARGS__)}

void add_devices_and_contexts(Entries& table) {
  SPINDRIFT_ENTRY(cuInit, 2000, [](unsigned) {
    Machine::require(faults().init_error == 0, faults().init_error);
    Machine::require(faults().gpus > 0, CUDA_ERROR_NO_DEVICE);
  });
  SPINDRIFT_ENTRY(cuGetErrorString, 6000, [](CUresult code, const char** words) {
    *words = code == CUDA_ERROR_ILLEGAL_ADDRESS ? "an illegal memory access was encountered"
                                                : "a failure that the double staged";
  });
  SPINDRIFT_ENTRY(cuDeviceGetCount, 2000, [](int* count) { *count = faults().gpus; });
  SPINDRIFT_ENTRY(cuDeviceGet, 2000, [](CUdevice* gpu, int ordinal) {
    require_gpu(ordinal);
    *gpu = ordinal;
  });
  SPINDRIFT_ENTRY(cuDeviceGetName, 2000, [](char* name, int room, CUdevice gpu) {
    std::snprintf(name, room, "Test double %d", gpu);
  });
  SPINDRIFT_ENTRY(cuDeviceGetAttribute, 2000, device_attribute);
  SPINDRIFT_ENTRY(cuDevicePrimaryCtxRetain, 7000, retain_primary);
  SPINDRIFT_ENTRY(cuDevicePrimaryCtxRelease, 11000, release_primary);
  SPINDRIFT_ENTRY(cuCtxCreate, 3020, create_context<3020>);
  SPINDRIFT_ENTRY(cuCtxDestroy, 4000, destroy_context);
  SPINDRIFT_ENTRY(cuCtxPushCurrent, 4000, [](CUcontext context) {
    context_of(context);
    Machine::stack().push_back(id_of(context));
  });
  SPINDRIFT_ENTRY(cuCtxPopCurrent, 4000, pop_context);
  SPINDRIFT_ENTRY(cuCtxGetDevice, 2000, [](CUdevice* gpu) { *gpu = current_gpu(); });
  SPINDRIFT_ENTRY(cuCtxGetId, 12000, [](CUcontext context, unsigned long long* id) {
    context_of(context);
    *id = id_of(context);
  });
  SPINDRIFT_ENTRY(cuCtxGetApiVersion, 3020, [](CUcontext context, unsigned* version) {
    *version = context_of(context).version;
  });
}

void add_memory(Entries& table) {
  SPINDRIFT_ENTRY(cuMemAlloc, 3020, [](CUdeviceptr* address, std::size_t bytes) {
    Machine::require(bytes > 0, invalid);
    create(address, "memory", bytes);
  });
  SPINDRIFT_ENTRY(cuMemFree, 3020, [](CUdeviceptr address) { destroy(address, "memory"); });
  SPINDRIFT_ENTRY(cuMemAllocHost, 3020, [](void** address, std::size_t bytes) {
    create(address, "pinned memory", bytes);
  });
  SPINDRIFT_ENTRY(cuMemFreeHost, 2000, [](void* address) { destroy(address, "pinned memory"); });
  SPINDRIFT_ENTRY(cuMemsetD8Async, 3020, [](auto to, auto value, auto bytes, auto stream) {
    std::memset(device_range(to, bytes, stream), value, bytes);
  });
  SPINDRIFT_ENTRY(cuMemcpyHtoDAsync, 3020, [](auto to, auto from, auto bytes, auto stream) {
    std::memcpy(device_range(to, bytes, stream), from, bytes);
  });
  SPINDRIFT_ENTRY(cuMemcpyDtoHAsync, 3020, [](auto to, auto from, auto bytes, auto stream) {
    std::memcpy(to, device_range(from, bytes, stream), bytes);
  });
  SPINDRIFT_ENTRY(cuPointerGetAttributes, 7000, pointer_attributes);
}

void add_work(Entries& table) {
  SPINDRIFT_ENTRY(cuStreamCreate, 2000, [](CUstream* stream, auto) { create(stream, "stream"); });
  SPINDRIFT_ENTRY(cuStreamDestroy, 4000, [](CUstream stream) { destroy(stream, "stream"); });
  SPINDRIFT_ENTRY(cuStreamSynchronize, 2000, use_stream);
  SPINDRIFT_ENTRY(cuStreamGetCtx, 9020, [](CUstream stream, CUcontext* context) {
    store(context, is_default(stream) ? machine().current() : machine().owner(id_of(stream)));
  });
  SPINDRIFT_ENTRY(cuEventCreate, 2000, [](CUevent* event, auto) { create(event, "event"); });
  SPINDRIFT_ENTRY(cuEventDestroy, 4000, [](CUevent event) { destroy(event, "event"); });
  SPINDRIFT_ENTRY(cuEventRecord, 2000, [](CUevent event, CUstream stream) {
    use(event, "event");
    use_stream(stream);
  });
  SPINDRIFT_ENTRY(cuEventQuery, 2000, [](CUevent event) { use(event, "event"); });
  SPINDRIFT_ENTRY(cuEventSynchronize, 2000, [](CUevent event) { use(event, "event"); });
  SPINDRIFT_ENTRY(cuEventElapsedTime, 2000, [](float* milliseconds, CUevent start, CUevent stop) {
    use(start, "event");
    use(stop, "event");
    *milliseconds = 0.001F;
  });
  SPINDRIFT_ENTRY(cuModuleLoadData, 2000, [](CUmodule* module, auto) {
    Machine::require(faults().load_error == 0, faults().load_error);
    create(module, "module");
  });
  SPINDRIFT_ENTRY(cuModuleUnload, 2000, [](CUmodule module) { destroy(module, "module"); });
  SPINDRIFT_ENTRY(cuModuleGetFunction, 2000, [](CUfunction* function, CUmodule module, auto) {
    use(module, "module");
    store(function, id_of(module));
  });
  SPINDRIFT_ENTRY(cuFuncSetAttribute, 9000, [](auto kernel, auto, auto) { use(kernel, "module"); });
  SPINDRIFT_ENTRY(cuLaunchKernelEx, 11060, launch);
}

void add_sharing(Entries& table) {
  SPINDRIFT_ENTRY(cuGLGetDevices, 6050, gl_devices);
  SPINDRIFT_ENTRY(cuGraphicsGLRegisterBuffer, 3000, [](auto place, auto, auto) { enrol(place); });
  SPINDRIFT_ENTRY(cuGraphicsGLRegisterImage, 3000,
                  [](auto place, auto, auto, auto) { enrol(place); });
  SPINDRIFT_ENTRY(cuGraphicsUnregisterResource, 3000,
                  [](CUgraphicsResource resource) { destroy(resource, "registration"); });
  SPINDRIFT_ENTRY(cuGraphicsMapResources, 3000, set_mapped<true>);
  SPINDRIFT_ENTRY(cuGraphicsUnmapResources, 3000, set_mapped<false>);
  SPINDRIFT_ENTRY(cuGraphicsResourceGetMappedPointer, 3020,
                  [](auto address, auto, auto resource) { locate(address, resource); });
  SPINDRIFT_ENTRY(cuGraphicsResourceGetMappedMipmappedArray, 5000,
                  [](auto mipmaps, auto resource) { locate(mipmaps, resource); });
  SPINDRIFT_ENTRY(cuMipmappedArrayGetLevel, 5000,
                  [](auto array, auto mipmaps, auto) { locate(array, mipmaps); });
  SPINDRIFT_ENTRY(cuSurfObjectCreate, 5000, [](auto surface, auto) { create(surface, "surface"); });
  SPINDRIFT_ENTRY(cuSurfObjectDestroy, 5000, [](auto surface) { destroy(surface, "surface"); });
}

const Entries& entries() {
  static const Entries all = [] {
    Entries table;
    add_devices_and_contexts(table);
    add_memory(table);
    add_work(table);
    add_sharing(table);
    return table;
  }();
  return all;
}

void* look_up(std::string_view name, int version) {
  const auto found = entries().find(name);
  const bool for_gl = name.find("GL") != std::string_view::npos;
  if (found == entries().end() || (for_gl && faults().no_gl_functions != 0)) {
    return nullptr;
  }
  machine().insist(version == found->second.version, invalid,
                   std::string(name) + " has other arguments at that version, or may get them");
  return found->second.pointer;
}

template <class Body>
CUresult exported(const char* name, Body body) {
  return static_cast<CUresult>(Machine::serve(name, body));
}

}  // namespace

// The symbols that are found by name. The labels get past the header's renaming of them.
CUresult driver_version(int* version) asm("cuDriverGetVersion");
CUresult proc_address(const char* name, void** pointer, int version, cuuint64_t flags,
                      CUdriverProcAddressQueryResult* status) asm("cuGetProcAddress_v2");
CUresult old_gl_context(CUcontext* context, unsigned flags, CUdevice gpu) asm("cuGLCtxCreate");
CUresult gl_context(CUcontext* context, unsigned flags, CUdevice gpu) asm("cuGLCtxCreate_v2");

CUresult driver_version(int* version) {
  return exported("cuDriverGetVersion", [&] { *version = faults().driver_version; });
}

CUresult proc_address(const char* name, void** pointer, int version, cuuint64_t /*flags*/,
                      CUdriverProcAddressQueryResult* /*status*/) {
  return exported("cuGetProcAddress", [&] { *pointer = look_up(name, version); });
}

CUresult old_gl_context(CUcontext* context, unsigned flags, CUdevice gpu) {
  return exported("cuGLCtxCreate", [&] { create_context<3010>(context, flags, gpu); });
}

CUresult gl_context(CUcontext* context, unsigned flags, CUdevice gpu) {
  return exported("cuGLCtxCreate_v2", [&] { create_context<3020>(context, flags, gpu); });
}

}  // namespace spindrift::cuda_double
