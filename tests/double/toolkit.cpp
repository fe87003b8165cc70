#include <cufftXt.h>
#include <nvrtc.h>

#include <algorithm>
#include <array>

#include "tests/double/machine.hpp"

// cuFFT and NVRTC. NVIDIA's headers give these functions their linkage and their parameters' names.
// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

namespace {

using spindrift::cuda_double::Id;
using spindrift::cuda_double::id_of;
using spindrift::cuda_double::Machine;
using spindrift::cuda_double::Object;

constexpr std::size_t work_bytes = 4096;
constexpr std::array architectures{75, 80, 86, 89, 90, 100, 120};

Machine& machine() { return Machine::get(); }

/// Like the real one, it hides what the driver said behind `otherwise`.
template <class Body>
cufftResult cufft(const char* name, cufftResult otherwise, Body body) {
  switch (Machine::serve(name, body)) {
    case CUDA_SUCCESS:
      return CUFFT_SUCCESS;
    case CUDA_ERROR_OUT_OF_MEMORY:
      return CUFFT_ALLOC_FAILED;
    case CUDA_ERROR_INVALID_HANDLE:
      return CUFFT_INVALID_PLAN;
    case CUDA_ERROR_INVALID_VALUE:
      return CUFFT_INVALID_VALUE;
    default:
      return otherwise;
  }
}

Object& plan_of(cufftHandle handle) { return machine().find(handle, "cuFFT plan"); }

/// With no context current, cuFFT plans in one of its own choice.
bool floating() { return Machine::stack().empty(); }

template <class Value>
nvrtcResult give(Value* place, std::type_identity_t<Value> value) {
  *place = value;
  return NVRTC_SUCCESS;
}

}  // namespace

cufftResult cufftCreate(cufftHandle* handle) {
  return cufft(__func__, CUFFT_INTERNAL_ERROR, [&] {
    const Id context = floating() ? 0 : machine().current();
    Machine::require(floating() || machine().find(context, "context").version >= 3020,
                     CUDA_ERROR_INVALID_CONTEXT);
    spindrift::cuda_double::store(handle,
                                  machine().add({.kind = "cuFFT plan", .context = context}));
  });
}

cufftResult cufftSetAutoAllocation(cufftHandle handle, int automatic) {
  return cufft(__func__, CUFFT_INTERNAL_ERROR,
               [&] { plan_of(handle).own_work_area = automatic != 0; });
}

cufftResult cufftMakePlanMany(cufftHandle handle, int rank, int* shape, int* /*in_shape*/,
                              int /*in_stride*/, int /*in_distance*/, int* /*out_shape*/,
                              int /*out_stride*/, int /*out_distance*/, cufftType type, int batch,
                              std::size_t* needed) {
  return cufft(__func__, CUFFT_INTERNAL_ERROR, [&] {
    machine().insist(
        rank >= 1 && rank <= 3 && batch >= 1 && std::count(shape, shape + rank, 0) == 0,
        CUDA_ERROR_INVALID_VALUE, "no such shape");
    machine().count_allocation();
    const bool single = type == CUFFT_C2C || type == CUFFT_R2C || type == CUFFT_C2R;
    plan_of(handle).alignment = single ? sizeof(cufftComplex) : sizeof(cufftDoubleComplex);
    *needed = work_bytes;
  });
}

cufftResult cufftSetWorkArea(cufftHandle handle, void* area) {
  return cufft(__func__, CUFFT_INTERNAL_ERROR, [&] { plan_of(handle).work_area = id_of(area); });
}

cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
  return cufft(__func__, CUFFT_INTERNAL_ERROR, [&] { plan_of(handle).stream = id_of(stream); });
}

cufftResult cufftXtExec(cufftHandle handle, void* input, void* output, int /*direction*/) {
  return cufft(__func__, CUFFT_EXEC_FAILED, [&] {
    const Object& plan = plan_of(handle);
    machine().insist(plan.alignment != 0, CUDA_ERROR_INVALID_HANDLE, "the plan was never made");
    machine().insist(plan.context != 0, CUDA_ERROR_INVALID_CONTEXT,
                     "the plan was made while its context floated");
    for (const Id address : {id_of(input), id_of(output)}) {
      machine().insist(address % plan.alignment == 0, CUDA_ERROR_INVALID_VALUE,
                       "a pointer is misaligned");
      machine().insist_on_memory(address, 1);
    }
    if (!plan.own_work_area) {
      machine().insist_on_memory(plan.work_area, work_bytes);
    }
    if (plan.stream != 0) {
      machine().find(plan.stream, "stream");
    }
    machine().count_launch();
  });
}

cufftResult cufftDestroy(cufftHandle handle) {
  return cufft(__func__, CUFFT_INTERNAL_ERROR, [&] { machine().remove(handle, "cuFFT plan"); });
}

cufftResult cufftGetVersion(int* version) {
  *version = 12000;
  return CUFFT_SUCCESS;
}

// A program is its log, and compiles to one byte unless that holds an error.
struct _nvrtcProgram {  // NOLINT(bugprone-reserved-identifier)
  std::string log;
};

nvrtcResult nvrtcVersion(int* major, int* minor) {
  *major = 13;
  return give(minor, 99);
}

nvrtcResult nvrtcGetNumSupportedArchs(int* count) { return give(count, architectures.size()); }

nvrtcResult nvrtcGetSupportedArchs(int* list) {
  std::ranges::copy(architectures, list);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* /*text*/, const char* /*name*/,
                               int /*count*/, const char* const* /*headers*/,
                               const char* const* /*names*/) {
  return give(program, new _nvrtcProgram);
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program) {
  delete *program;
  return give(program, nullptr);
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char* name) {
  const std::string_view failing = machine().faults().failing_kernel;
  if (!failing.empty() && std::string_view(name).find(failing) != std::string_view::npos) {
    program->log = "a.hpp(1): warning: first\n\na.hpp(2): error: staged\n  code\n  ^\n\n1 error.\n";
  }
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int /*count*/,
                                const char* const* /*options*/) {
  return program->log.empty() ? NVRTC_SUCCESS
                              : static_cast<nvrtcResult>(machine().faults().compile_error);
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, std::size_t* size) {
  return give(size, program->log.size() + 1);
}

nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* log) {
  std::copy_n(program->log.c_str(), program->log.size() + 1, log);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram /*program*/, const char* name, const char** lowered) {
  return give(lowered, name);
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram /*program*/, std::size_t* size) { return give(size, 1); }

nvrtcResult nvrtcGetCUBIN(nvrtcProgram /*program*/, char* cubin) { return give(cubin, '!'); }

// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
