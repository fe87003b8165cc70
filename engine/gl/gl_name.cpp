#include "spindrift/gl_name.hpp"

#include <utility>

#include "engine/gl/api.hpp"

namespace spindrift::detail {

GlName::GlName(std::shared_ptr<const gl::Api> gl, GlKind kind, unsigned name)
    : gl_(std::move(gl)), kind_(kind), name_(name) {}

GlName& GlName::operator=(GlName&& other) noexcept {
  std::swap(gl_, other.gl_);
  std::swap(kind_, other.kind_);
  std::swap(name_, other.name_);
  return *this;
}

GlName::~GlName() {
  if (gl_) {
    gl_->release(gl::NamedObject{kind_, name_});
  }
}

bool GlName::is_current() const { return gl_ && gl_->is_current(); }

}  // namespace spindrift::detail
