#pragma once

#include <cudaGLTypedefs.h>
#include <cudaTypedefs.h>

#include <filesystem>
#include <memory>

#include "fft/os.hpp"
#include "spindrift/error.hpp"

// Each function is asked for at the version of its type. At the toolkit's version the driver would
// hand out newer ones with other arguments.
#define SPINDRIFT_DRIVER_FUNCTIONS(X)                         \
  X(init, cuInit, 2000)                                       \
  X(error_string, cuGetErrorString, 6000)                     \
  X(device_count, cuDeviceGetCount, 2000)                     \
  X(device_get, cuDeviceGet, 2000)                            \
  X(device_name, cuDeviceGetName, 2000)                       \
  X(device_attribute, cuDeviceGetAttribute, 2000)             \
  X(primary_retain, cuDevicePrimaryCtxRetain, 7000)           \
  X(primary_release, cuDevicePrimaryCtxRelease, 11000)        \
  X(context_create, cuCtxCreate, 3020)                        \
  X(context_destroy, cuCtxDestroy, 4000)                      \
  X(context_push, cuCtxPushCurrent, 4000)                     \
  X(context_pop, cuCtxPopCurrent, 4000)                       \
  X(context_device, cuCtxGetDevice, 2000)                     \
  X(context_id, cuCtxGetId, 12000)                            \
  X(context_version, cuCtxGetApiVersion, 3020)                \
  X(memory_allocate, cuMemAlloc, 3020)                        \
  X(memory_free, cuMemFree, 3020)                             \
  X(memory_set, cuMemsetD8Async, 3020)                        \
  X(pinned_allocate, cuMemAllocHost, 3020)                    \
  X(pinned_free, cuMemFreeHost, 2000)                         \
  X(copy_to_device, cuMemcpyHtoDAsync, 3020)                  \
  X(copy_to_host, cuMemcpyDtoHAsync, 3020)                    \
  X(pointer_attributes, cuPointerGetAttributes, 7000)         \
  X(stream_create, cuStreamCreate, 2000)                      \
  X(stream_destroy, cuStreamDestroy, 4000)                    \
  X(stream_wait, cuStreamSynchronize, 2000)                   \
  X(stream_context, cuStreamGetCtx, 9020)                     \
  X(event_create, cuEventCreate, 2000)                        \
  X(event_destroy, cuEventDestroy, 4000)                      \
  X(event_record, cuEventRecord, 2000)                        \
  X(event_query, cuEventQuery, 2000)                          \
  X(event_wait, cuEventSynchronize, 2000)                     \
  X(event_elapsed, cuEventElapsedTime, 2000)                  \
  X(module_load, cuModuleLoadData, 2000)                      \
  X(module_unload, cuModuleUnload, 2000)                      \
  X(module_function, cuModuleGetFunction, 2000)               \
  X(function_set, cuFuncSetAttribute, 9000)                   \
  X(launch, cuLaunchKernelEx, 11060)                          \
  X(surface_create, cuSurfObjectCreate, 5000)                 \
  X(surface_destroy, cuSurfObjectDestroy, 5000)               \
  X(mip_level, cuMipmappedArrayGetLevel, 5000)                \
  X(gl_devices, cuGLGetDevices, 6050)                         \
  X(register_buffer, cuGraphicsGLRegisterBuffer, 3000)        \
  X(register_image, cuGraphicsGLRegisterImage, 3000)          \
  X(unregister, cuGraphicsUnregisterResource, 3000)           \
  X(map, cuGraphicsMapResources, 3000)                        \
  X(unmap, cuGraphicsUnmapResources, 3000)                    \
  X(mapped_pointer, cuGraphicsResourceGetMappedPointer, 3020) \
  X(mapped_mipmaps, cuGraphicsResourceGetMappedMipmappedArray, 5000)

namespace spindrift::fft::cuda {

/// What a driver call gave, and which call it was.
struct Result {
  CUresult code;
  const char* call;

  explicit operator bool() const { return code == CUDA_SUCCESS; }
};

/// After such a code every later call fails too, in every context of the process.
bool is_sticky(CUresult code) noexcept;

template <class Pointer>
struct DriverFunction;

template <class... Arguments>
struct DriverFunction<CUresult (*)(Arguments...)> {
  CUresult (*pointer)(Arguments...) = nullptr;
  const char* name = nullptr;

  /// A driver may lack a function, as WSL's lacks those for OpenGL.
  [[nodiscard]] Result operator()(Arguments... arguments) const {
    return {pointer != nullptr ? pointer(arguments...) : CUDA_ERROR_NOT_SUPPORTED, name};
  }
};

/// The driver's library, loaded and initialised.
class Driver {
 public:
  /// Throws an Error that tells a missing driver, a stub, an old one and a missing GPU apart.
  explicit Driver(const std::filesystem::path& first_folder);

  /// 13000 for CUDA 13.0.
  [[nodiscard]] int version() const { return version_; }
  [[nodiscard]] const os::Library& library() const { return library_; }
  /// Throws explain(result) unless it is a success.
  void check(Result result) const;
  [[nodiscard]] Error explain(Result result) const;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is the name in a declaration.
#define SPINDRIFT_MEMBER(member, name, version) DriverFunction<PFN_##name##_v##version> member;
  SPINDRIFT_DRIVER_FUNCTIONS(SPINDRIFT_MEMBER)
#undef SPINDRIFT_MEMBER

 private:
  os::Library library_;
  int version_ = 0;
};

}  // namespace spindrift::fft::cuda
