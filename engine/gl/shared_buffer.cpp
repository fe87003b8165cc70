#include "spindrift/shared_buffer.hpp"

#include <array>
#include <vector>

#include "engine/gl/objects.hpp"
#include "engine/gl/route.hpp"
#include "engine/gl/transfer.hpp"
#include "fft/executor.hpp"

namespace spindrift {

class SharedBuffer::Attachment {
 public:
  using Use = std::function<void(detail::Bytes)>;

  Attachment(const Engine& engine, GLuint buffer, Sharing wanted)
      : engine_(engine),
        gl_(*engine.gl_api()),
        executor_(*engine.device().executor()),
        buffer_(buffer),
        wanted_(wanted) {
    attach(gl::usable_buffer_size(gl_, buffer_));
    carrier_ = gl::make_object(engine_.gl_api(), false);
  }

  [[nodiscard]] const gl::Route& route() const { return route_; }

  void open(std::size_t first, std::size_t count, std::size_t element_bytes, const Use& use) {
    if (const std::size_t size = gl::usable_buffer_size(gl_, buffer_); size != size_) {
      attach(size);
    }
    detail::require_within(first, count, size_ / element_bytes);
    const std::size_t offset = first * element_bytes;
    const std::size_t bytes = count * element_bytes;
    if (route_.share) {
      route_.share->while_mapped([&] {
        use({static_cast<std::byte*>(route_.share->memory(0)) + offset, bytes, executor_.place()});
      });
    } else {
      by_copy(offset, bytes, use);
    }
  }

 private:
  void attach(std::size_t size) {
    size_ = 0;
    route_ = {};  // A buffer can be registered only once.
    route_ = gl::choose_route(engine_, std::array{fft::GlObject{buffer_, 0, false}}, wanted_);
    size_ = size;
  }

  void by_copy(std::size_t offset, std::size_t bytes, const Use& use) {
    if (device_copy_.bytes() < bytes) {
      device_copy_ = DeviceMemory(engine_.device(), bytes, 1);
    }
    host_copy_.resize(bytes);
    const detail::Bytes host = detail::bytes_of(std::span(host_copy_));
    const detail::Bytes range{device_copy_.address(), bytes, executor_.place()};

    gl_.GetNamedBufferSubData(buffer_, static_cast<GLintptr>(offset), std::ssize(host_copy_),
                              host.address);
    detail::copy(engine_.device(), host, range);
    use(range);
    gl_.require_context();  // The host's code may have switched to another.
    detail::copy(engine_.device(), range, host);
    gl::write_buffer(gl_, buffer_, offset, host_copy_, carrier_.get());
  }

  Engine engine_;
  const gl::Api& gl_;
  fft::Executor& executor_;
  GLuint buffer_;
  Sharing wanted_;
  std::size_t size_ = 0;
  gl::Route route_;
  detail::GlName carrier_;
  DeviceMemory device_copy_;
  std::vector<std::byte> host_copy_;
};

SharedBuffer::SharedBuffer(const Engine& engine, unsigned buffer, Sharing sharing)
    : attachment_(std::make_unique<Attachment>(engine, buffer, sharing)) {}
SharedBuffer::SharedBuffer(SharedBuffer&&) noexcept = default;
SharedBuffer& SharedBuffer::operator=(SharedBuffer&&) noexcept = default;
SharedBuffer::~SharedBuffer() = default;

Sharing SharedBuffer::sharing() const { return attachment_->route().sharing(); }

std::string SharedBuffer::reason() const { return attachment_->route().reason; }

void SharedBuffer::open(std::size_t first, std::size_t count, std::size_t element_bytes,
                        const std::function<void(detail::Bytes)>& use) {
  attachment_->open(first, count, element_bytes, use);
}

}  // namespace spindrift
