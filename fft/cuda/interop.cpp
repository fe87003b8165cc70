#include "fft/cuda/interop.hpp"

#include <vector>

namespace spindrift::fft::cuda {
namespace {

constexpr unsigned gl_texture_2d = 0x0DE1;
constexpr unsigned gl_texture_2d_array = 0x8C1A;

using Registration = Owned<CUgraphicsResource, &Driver::unregister>;

/// Making a surface is too slow for a frame, so one is kept for as long as each map gives the same
/// array. The array itself is only compared, never used, after its unmap.
struct Level {
  CUarray array = nullptr;
  Owned<CUsurfObject, &Driver::surface_destroy> surface;
};

struct SharedObject {
  Registration registration;
  std::vector<Level> levels;
  CUdeviceptr memory = 0;
};

class CudaGlShare final : public GlShare {
 public:
  CudaGlShare(std::shared_ptr<Executor> executor, const Stream& stream,
              std::span<const GlObject> objects)
      : executor_(std::move(executor)), stream_(stream), context_(*stream.context()) {
    executor_->timings().declare("map");
    executor_->timings().declare("unmap");
    for (const GlObject& object : objects) {
      objects_.push_back({enrol(object), std::vector<Level>(object.texture_levels)});
      resources_.push_back(objects_.back().registration.get());
    }
  }
  CudaGlShare(const CudaGlShare&) = delete;
  CudaGlShare& operator=(const CudaGlShare&) = delete;
  ~CudaGlShare() override { stream_.wait_quietly(); }

  void map() override {
    {
      const StageScope stage(*executor_, "map");
      context_.call(&Driver::map, resources_.size(), resources_.data(), stream_.get());
    }
    ++context_.counters().maps;
    try {
      const Context::Scope scope(context_);
      for (SharedObject& object : objects_) {
        locate(object);
      }
    } catch (...) {
      unmap();
      throw;
    }
  }

  void unmap() override {
    const StageScope stage(*executor_, "unmap");
    context_.call(&Driver::unmap, resources_.size(), resources_.data(), stream_.get());
    ++context_.counters().unmaps;
  }

  [[nodiscard]] void* memory(std::size_t object) const override {
    return address_of(objects_.at(object).memory);
  }

  [[nodiscard]] Uint64 surface(std::size_t object, int level) const override {
    return objects_.at(object).levels.at(level).surface.get();
  }

 private:
  [[nodiscard]] Registration enrol(const GlObject& object) const {
    if (object.texture_levels == 0) {
      return {stream_.context(), &Driver::register_buffer, object.name,
              object.rewritten ? CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD
                               : CU_GRAPHICS_REGISTER_FLAGS_NONE};
    }
    return {stream_.context(), &Driver::register_image, object.name,
            object.layered ? gl_texture_2d_array : gl_texture_2d,
            CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST};
  }

  void locate(SharedObject& object) const {
    const Driver& driver = context_.driver();
    if (object.levels.empty()) {
      context_.check(driver.mapped_pointer(&object.memory, nullptr, object.registration.get()));
      return;
    }
    CUmipmappedArray mipmaps = nullptr;
    context_.check(driver.mapped_mipmaps(&mipmaps, object.registration.get()));
    unsigned number = 0;
    for (Level& level : object.levels) {
      CUDA_RESOURCE_DESC description{};
      description.resType = CU_RESOURCE_TYPE_ARRAY;
      context_.check(driver.mip_level(&description.res.array.hArray, mipmaps, number++));
      if (description.res.array.hArray != level.array) {
        if (level.array != nullptr) {
          stream_.wait();  // The last frame may still be writing through the old surface.
        }
        level.surface = {stream_.context(), &Driver::surface_create, &description};
        level.array = description.res.array.hArray;
      }
    }
  }

  std::shared_ptr<Executor> executor_;
  const Stream& stream_;
  const Context& context_;
  std::vector<SharedObject> objects_;
  std::vector<CUgraphicsResource> resources_;
};

}  // namespace

std::unique_ptr<GlShare> share_with_gl(std::shared_ptr<Executor> executor, const Stream& stream,
                                       std::span<const GlObject> objects) {
  const Context& context = *stream.context();
  const std::optional<CUdevice> device = gl_device(context.driver());
  if (device != context.device()) {
    throw Error(ErrorKind::unavailable,
                device ? "OpenGL runs on another GPU than CUDA."
                       : "OpenGL does not run on a GPU that CUDA can share memory with.",
                device ? "Leave the choice of GPU to the engine."
                       : "Run OpenGL on NVIDIA's driver; on a hybrid laptop, set "
                         "__NV_PRIME_RENDER_OFFLOAD=1 and __GLX_VENDOR_LIBRARY_NAME=nvidia.");
  }
  return std::make_unique<CudaGlShare>(std::move(executor), stream, objects);
}

}  // namespace spindrift::fft::cuda
