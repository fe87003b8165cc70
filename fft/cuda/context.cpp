#include "fft/cuda/context.hpp"

#include <fmt/format.h>

#include <array>

namespace spindrift::fft::cuda {
namespace {

// Contexts from the unversioned cuCtxCreate and cuGLCtxCreate report 3010 and use 32-bit addresses.
constexpr unsigned oldest_context = 3020;

CUdevice choose_device(const Driver& driver, const CudaOptions& options, bool follow_gl) {
  if (follow_gl && !options.ordinal) {
    if (const auto device = gl_device(driver)) {
      return *device;
    }
  }
  int count = 0;
  driver.check(driver.device_count(&count));
  if (count == 0) {
    throw driver.explain({CUDA_ERROR_NO_DEVICE, driver.device_count.name});
  }
  const int ordinal = options.ordinal.value_or(0);
  if (ordinal < 0 || ordinal >= count) {
    throw Error(ErrorKind::invalid_input, fmt::format("There is no GPU number {}.", ordinal),
                fmt::format("Choose one from 0 to {}.", count - 1));
  }
  CUdevice device = 0;
  driver.check(driver.device_get(&device, ordinal));
  return device;
}

}  // namespace

std::optional<CUdevice> gl_device(const Driver& driver) {
  unsigned count = 0;
  CUdevice device = 0;
  const bool found = driver.gl_devices(&count, &device, 1, CU_GL_DEVICE_LIST_ALL) && count > 0;
  return found ? std::optional(device) : std::nullopt;
}

Context::Context(const Driver& driver, const CudaOptions& options, bool follow_gl)
    : driver_(driver) {
  if (options.context != nullptr) {
    adopt(options.context);
    return;
  }
  device_ = choose_device(driver_, options, follow_gl);
  if (options.private_context) {
    check(driver_.context_create(&handle_, CU_CTX_SCHED_AUTO, device_));
    kind_ = ContextKind::owned;
    latch(driver_.context_pop(nullptr));  // A new context starts current.
  } else {
    check(driver_.primary_retain(&handle_, device_));
    kind_ = ContextKind::primary;
  }
}

Context::~Context() {
  if (kind_ == ContextKind::owned) {
    latch(driver_.context_destroy(handle_));
  } else if (kind_ == ContextKind::primary) {
    latch(driver_.primary_release(device_));
  }
}

void Context::adopt(CUcontext handle) {
  unsigned version = 0;
  check(driver_.context_version(handle, &version));
  if (version < oldest_context) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("The context has API version {}: it comes from the unversioned "
                            "cuGLCtxCreate or cuCtxCreate, and cuFFT cannot plan in it.",
                            version),
                "Create it with cuGLCtxCreate_v2 or cuCtxCreate_v2.");
  }
  handle_ = handle;
  call(&Driver::context_device, &device_);
}

int Context::attribute(CUdevice_attribute attribute) const {
  int value = 0;
  check(driver_.device_attribute(&value, attribute, device_));
  return value;
}

std::string Context::device_name() const {
  std::array<char, 256> name{};
  check(driver_.device_name(name.data(), name.size() - 1, device_));
  return name.data();
}

int Context::architecture() const {
  return 10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
         attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
}

void Context::require_own(const void* address, std::size_t bytes) const {
  unsigned type = 0;
  unsigned managed = 0;
  CUcontext owner = nullptr;
  int ordinal = 0;
  CUdeviceptr start = 0;
  std::size_t size = 0;
  std::array names{CU_POINTER_ATTRIBUTE_MEMORY_TYPE,      CU_POINTER_ATTRIBUTE_IS_MANAGED,
                   CU_POINTER_ATTRIBUTE_CONTEXT,          CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                   CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE};
  std::array<void*, names.size()> values{&type,    &managed, static_cast<void*>(&owner),
                                         &ordinal, &start,   &size};
  call(&Driver::pointer_attributes, names.size(), names.data(), values.data(),
       device_pointer(address));

  if (type != CU_MEMORYTYPE_DEVICE && managed == 0) {
    throw Error(ErrorKind::invalid_input, "The view is not of a GPU's memory, or that was freed.",
                "Pass host memory as a std::span, and keep device memory alive.");
  }
  // Memory from a pool or a virtual reservation has a device but no context.
  if (managed == 0 && (owner != nullptr ? owner != handle_ : ordinal != device_)) {
    throw Error(
        ErrorKind::invalid_input, "The view is of another CUDA context's memory.",
        "Allocate it in this device's context, or adopt its own with CudaOptions::context.");
  }
  if (const std::size_t room = start + size - device_pointer(address); bytes > room) {
    throw Error(
        ErrorKind::invalid_input,
        fmt::format("The view has {} bytes, and its allocation ends after {}.", bytes, room),
        "Give the view's size in elements, not in bytes.");
  }
}

Result Context::push() const noexcept {
  const Result result = driver_.context_push(handle_);
  if (result) {
    ++counters_.pushes;
    ++counters_.pushed_now;
  }
  return result;
}

void Context::pop() const noexcept {
  latch(driver_.context_pop(nullptr));
  --counters_.pushed_now;
}

void Context::latch(Result result) const noexcept {
  if (is_sticky(result.code)) {
    std::call_once(latched_, [&] {
      fault_ = result;
      lost_ = true;
    });
  }
}

void Context::check(Result result) const {
  latch(result);
  driver_.check(result);
}

Context::Scope::Scope(const Context& context) : context_(context) {
  if (context_.lost()) {
    context_.check(context_.fault_);
  }
  context_.check(context_.push());
}

Context::Scope::~Scope() { context_.pop(); }

}  // namespace spindrift::fft::cuda
