#include "engine/gl/deletion_queue.hpp"

#include <algorithm>
#include <utility>

namespace spindrift::gl {

void free_now(const GladGLContext& gl, ContextResource resource) {
  const auto* object = std::get_if<NamedObject>(&resource);
  if (object == nullptr) {
    return;  // A registration ends with its owner.
  }
  using enum detail::GlKind;
  switch (object->kind) {
    case buffer:
      return gl.DeleteBuffers(1, &object->name);
    case framebuffer:
      return gl.DeleteFramebuffers(1, &object->name);
    case program:
      return gl.DeleteProgram(object->name);
    case query:
      return gl.DeleteQueries(1, &object->name);
    case sampler:
      return gl.DeleteSamplers(1, &object->name);
    case shader:
      return gl.DeleteShader(object->name);
    case texture:
      return gl.DeleteTextures(1, &object->name);
    case vertex_array:
      return gl.DeleteVertexArrays(1, &object->name);
  }
}

std::shared_ptr<DeletionQueue> DeletionQueue::of_process() {
  // Shared, so that it outlives an engine that is itself static.
  static const auto queue = std::make_shared<DeletionQueue>();
  return queue;
}

void DeletionQueue::add(const ContextMark& context, ContextResource resource) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(batches_, context, &Batch::context);
  Batch& batch = found != batches_.end() ? *found : batches_.emplace_back(Batch{context, {}});
  batch.resources.push_back(std::move(resource));
  ++additions_;
}

void DeletionQueue::free_current(const GladGLContext& gl) {
  const std::scoped_lock lock(mutex_);
  for (Batch& batch : batches_) {
    if (batch.context.is_current(gl)) {
      for (ContextResource& resource : std::exchange(batch.resources, {})) {
        free_now(gl, std::move(resource));
      }
    }
  }
  std::erase_if(batches_, [](const Batch& batch) { return batch.resources.empty(); });
}

void DeletionQueue::drop_registrations(const ContextMark& context) {
  const std::scoped_lock lock(mutex_);
  if (const auto batch = std::ranges::find(batches_, context, &Batch::context);
      batch != batches_.end()) {
    std::erase_if(batch->resources, [](const ContextResource& resource) {
      return !std::holds_alternative<NamedObject>(resource);
    });
  }
}

}  // namespace spindrift::gl
