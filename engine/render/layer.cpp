#include "engine/render/layer.hpp"

#include <array>

namespace spindrift::render {
namespace {

TextureShape shape_for(GLenum format, glm::ivec2 size, int samples) {
  return {format, size, GLenum(samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D), samples};
}

}  // namespace

Layer::Layer(const Gl& gl, glm::ivec2 size, int samples, std::initializer_list<GLenum> formats)
    : gl_(gl),
      size_(size),
      samples_(samples),
      depth_(make_texture(gl, shape_for(GL_DEPTH_COMPONENT32F, size, samples))),
      framebuffer_(make_framebuffer(gl)) {
  gl->NamedFramebufferTexture(framebuffer_.get(), GL_DEPTH_ATTACHMENT, depth_.get(), 0);
  std::vector<GLenum> attachments;
  for (const GLenum format : formats) {
    attachments.push_back(GL_COLOR_ATTACHMENT0 + colours_.size());
    colours_.push_back(make_texture(gl, shape_for(format, size, samples)));
    gl->NamedFramebufferTexture(framebuffer_.get(), attachments.back(), colours_.back().get(), 0);
  }
  gl->NamedFramebufferDrawBuffers(framebuffer_.get(), static_cast<GLsizei>(attachments.size()),
                                  attachments.data());
}

void Layer::bind() const {
  gl_->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.get());
  set_viewport(*gl_, {0, 0}, size_);
}

void Layer::begin() const {
  bind();
  const GLfloat far = 0;
  gl_->ClearBufferfv(GL_DEPTH, 0, &far);
}

void Layer::begin(GLuint depths, int layer) const {
  gl_->NamedFramebufferTextureLayer(framebuffer_.get(), GL_DEPTH_ATTACHMENT, depths, 0, layer);
  begin();
}

glm::vec2 Layer::sample_place(int sample) const {
  glm::vec2 place(0.5);
  if (samples_ > 1) {
    bind();
    gl_->GetMultisamplefv(GL_SAMPLE_POSITION, sample, &place.x);
  }
  return place;
}

void Layer::clear_colour() const {
  const std::array<GLfloat, 4> nothing{};
  gl_->ClearNamedFramebufferfv(framebuffer_.get(), GL_COLOR, 0, nothing.data());
}

void set_viewport(const gl::Api& gl, glm::ivec2 corner, glm::ivec2 size) {
  const glm::vec2 from(corner);
  const glm::vec2 extent(size);
  gl.ViewportIndexedf(0, from.x, from.y, extent.x, extent.y);
}

}  // namespace spindrift::render
