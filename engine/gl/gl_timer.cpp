#include <array>
#include <string>

#include "engine/gl/api.hpp"
#include "spindrift/engine.hpp"
#include "spindrift/gl_name.hpp"

namespace spindrift {

/// A ring of timestamp pairs. Unlike GL_TIME_ELAPSED, these may overlap the host's own queries.
class GlTimer::Queries {
 public:
  Queries(const Engine& engine, std::string_view stage)
      : engine_(engine), gl_(*engine.gl_api()), stage_(stage) {
    gl_.require_context();
    for (detail::GlName& owner : names_) {
      GLuint name = 0;
      gl_.CreateQueries(GL_TIMESTAMP, 1, &name);
      owner = {engine.gl_api(), detail::GlKind::query, name};
    }
    engine_.device().timings().declare(stage);
  }

  void begin() {
    collect();
    running_ = issued_ - read_ < pairs;  // If GL is a whole ring behind, this one goes untimed.
    if (running_) {
      gl_.QueryCounter(name(issued_, 0), GL_TIMESTAMP);
      end_batch();
    }
  }

  void end() {
    gl_.require_context();
    if (running_) {
      end_batch();
      gl_.QueryCounter(name(issued_++, 1), GL_TIMESTAMP);
    }
    running_ = false;
  }

  void collect() {
    gl_.require_context();
    // With a query buffer bound, GL would take our pointers for offsets into it.
    GLint buffer = 0;
    if (gl_.VERSION_4_4 != 0 || gl_.ARB_query_buffer_object != 0) {
      gl_.GetIntegerv(GL_QUERY_BUFFER_BINDING, &buffer);
    }
    if (buffer != 0) {
      gl_.BindBuffer(GL_QUERY_BUFFER, 0);
    }
    for (; read_ < issued_ && query(name(read_, 1), GL_QUERY_RESULT_AVAILABLE) != 0; ++read_) {
      const GLuint64 nanoseconds =
          query(name(read_, 1), GL_QUERY_RESULT) - query(name(read_, 0), GL_QUERY_RESULT);
      engine_.device().timings().add(stage_, static_cast<double>(nanoseconds) / 1000);
    }
    if (buffer != 0) {
      gl_.BindBuffer(GL_QUERY_BUFFER, buffer);
    }
  }

 private:
  static constexpr std::size_t pairs = 8;

  [[nodiscard]] GLuint name(std::size_t pair, std::size_t side) const {
    return names_.at(2 * (pair % pairs) + side).get();
  }

  [[nodiscard]] GLuint64 query(GLuint name, GLenum what) const {
    GLuint64 value = 0;
    gl_.GetQueryObjectui64v(name, what, &value);
    return value;
  }

  /// A software renderer takes its timestamps when it draws a batch, so the stage must be one.
  void end_batch() const {
    if (gl_.info().software) {
      gl_.Flush();
    }
  }

  Engine engine_;
  const gl::Api& gl_;
  std::string stage_;
  std::array<detail::GlName, 2 * pairs> names_;
  std::size_t issued_ = 0;
  std::size_t read_ = 0;
  bool running_ = false;
};

GlTimer::GlTimer(const Engine& engine, std::string_view stage)
    : queries_(std::make_unique<Queries>(engine, stage)) {}
GlTimer::GlTimer(GlTimer&&) noexcept = default;
GlTimer& GlTimer::operator=(GlTimer&&) noexcept = default;
GlTimer::~GlTimer() = default;

void GlTimer::begin() { queries_->begin(); }

void GlTimer::end() { queries_->end(); }

void GlTimer::collect() { queries_->collect(); }

}  // namespace spindrift
