#include "tests/double/machine.hpp"

#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>

namespace spindrift::cuda_double {
namespace {

constexpr std::size_t largest_allocation = std::size_t{16} << 30;

Faults faults_from_environment() {
  Faults faults;
  const auto read = [](const std::string& name, int& value) {
    if (const char* text = secure_getenv(("SPINDRIFT_DOUBLE_" + name).c_str())) {
      value = std::stoi(text);
    }
  };
  read("DRIVER_VERSION", faults.driver_version);
  read("STUB", faults.stub);
  read("INIT_ERROR", faults.init_error);
  read("GPUS", faults.gpus);
  read("ARCHITECTURE", faults.architecture);
  read("GL_GPU", faults.gl_gpu);
  read("NO_GL_FUNCTIONS", faults.no_gl_functions);
  read("REGISTER_ERROR", faults.register_error);
  read("MAP_ERROR", faults.map_error);
  read("FAILING_ALLOCATION", faults.failing_allocation);
  read("FAULTING_LAUNCH", faults.faulting_launch);
  read("FAULT_CODE", faults.fault_code);
  read("LOAD_ERROR", faults.load_error);
  read("COMPILE_ERROR", faults.compile_error);
  if (const char* text = secure_getenv("SPINDRIFT_DOUBLE_FAILING_KERNEL")) {
    faults.failing_kernel = text;
  }
  return faults;
}

void complain(const std::string& words) {
  std::fprintf(stderr, "CUDA double: %s\n", words.c_str());
}

}  // namespace

Machine::Machine() : faults_(faults_from_environment()) {}

Machine::~Machine() {
  for (const auto& [id, object] : objects_) {
    complain("leaked: " + std::string(object.kind));
  }
}

Machine& Machine::get() {
  static Machine machine;
  return machine;
}

void Machine::require(bool condition, int code) {
  if (!condition) {
    throw Failure{code};
  }
}

void Machine::insist(bool condition, int code, std::string_view breach) {
  if (!condition) {
    complain(breaches_.emplace_back(call_ + (": " + std::string(breach))));
    throw Failure{code};
  }
}

void Machine::require_healthy() const { require(!lost_, faults_.fault_code); }

void Machine::count_allocation() {
  require_healthy();
  require(++allocations_ != faults_.failing_allocation, CUDA_ERROR_OUT_OF_MEMORY);
}

void Machine::count_launch() {
  require_healthy();
  lost_ = ++launches_ == faults_.faulting_launch;
}

std::vector<Id>& Machine::stack() {
  thread_local std::vector<Id> contexts;
  return contexts;
}

Id Machine::current() {
  insist(!stack().empty(), CUDA_ERROR_INVALID_CONTEXT, "no context is current");
  insist(objects_.contains(stack().back()), CUDA_ERROR_CONTEXT_IS_DESTROYED,
         "the current context is destroyed");
  return stack().back();
}

Id Machine::add(const Object& object) {
  count_allocation();
  Id id = ++last_id_;
  if (object.bytes > 0) {
    require(object.bytes <= largest_allocation, CUDA_ERROR_OUT_OF_MEMORY);
    void* pages = mmap(nullptr, object.bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    require(pages != MAP_FAILED, CUDA_ERROR_OUT_OF_MEMORY);
    id = id_of(pages);
  }
  objects_[id] = object;
  return id;
}

Object& Machine::find(Id id, std::string_view kind) {
  const auto found = objects_.find(id);
  insist(found != objects_.end() && found->second.kind == kind, CUDA_ERROR_INVALID_HANDLE,
         "no such " + std::string(kind));
  insist(found->second.context == 0 || found->second.context == current(),
         CUDA_ERROR_INVALID_CONTEXT, "another context is current");
  return found->second;
}

Id Machine::owner(Id id) const { return objects_.contains(id) ? objects_.at(id).context : 0; }

void Machine::remove(Id id, std::string_view kind) {
  if (const std::size_t bytes = find(id, kind).bytes; bytes > 0) {
    void* pages = nullptr;
    store(&pages, id);
    munmap(pages, bytes);
  }
  objects_.erase(id);
}

const std::pair<const Id, Object>* Machine::memory_at(Id address) const {
  const auto after = objects_.upper_bound(address);
  if (after == objects_.begin()) {
    return nullptr;
  }
  const auto& entry = *std::prev(after);
  const auto& [start, object] = entry;
  const bool on_device = object.kind == "memory" || object.mapped;
  return on_device && address - start < object.bytes ? &entry : nullptr;
}

void Machine::insist_on_memory(Id address, std::size_t bytes) {
  const auto* memory = memory_at(address);
  insist(memory != nullptr && memory->second.context == current() &&
             address + bytes <= memory->first + memory->second.bytes,
         CUDA_ERROR_INVALID_VALUE, "the range is not memory of the current context");
}

Id Machine::primary_context(int gpu) const {
  for (const auto& [id, object] : objects_) {
    if (object.retains > 0 && object.gpu == gpu) {
      return id;
    }
  }
  return 0;
}

void set(const Faults& faults) {
  Machine& machine = Machine::get();
  const std::scoped_lock lock(machine.mutex_);
  machine.faults_ = faults;
  machine.lost_ = false;
  machine.allocations_ = machine.launches_ = 0;
}

Report report() {
  Machine& machine = Machine::get();
  const std::scoped_lock lock(machine.mutex_);
  Report result{machine.allocations_, machine.launches_, 0, {}, machine.breaches_};
  for (const auto& [id, object] : machine.objects_) {
    result.handles.emplace_back(object.kind);
    result.mapped += object.mapped ? 1 : 0;
  }
  return result;
}

}  // namespace spindrift::cuda_double
