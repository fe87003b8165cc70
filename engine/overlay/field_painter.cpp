#include "field_painter.hpp"

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "spindrift/error.hpp"

namespace spindrift::overlay {

std::map<std::string_view, std::string_view> shader_files();

namespace {

constexpr int side = 512;

}  // namespace

void FieldPainter::make_objects(const Engine& engine) {
  const std::string source(shader_files().at("engine/overlay/field.comp"));
  const char* text = source.c_str();
  detail::GlName program(
      engine.gl_api(), detail::GlKind::program,
      gl<PFNGLCREATESHADERPROGRAMVPROC>("glCreateShaderProgramv")(GL_COMPUTE_SHADER, 1, &text));
  GLint linked = GL_FALSE;
  gl<PFNGLGETPROGRAMIVPROC>("glGetProgramiv")(program.get(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    throw Error(ErrorKind::failed, "OpenGL refused the shader that shows the sea's fields.",
                "Update the graphics driver.");
  }
  const auto make_texture = [&](GLenum target) {
    GLuint name = 0;
    gl<PFNGLCREATETEXTURESPROC>("glCreateTextures")(target, 1, &name);
    return detail::GlName(engine.gl_api(), detail::GlKind::texture, name);
  };
  program_ = std::move(program);
  buffer_views_ = {make_texture(GL_TEXTURE_BUFFER), make_texture(GL_TEXTURE_BUFFER)};
  picture_ = make_texture(GL_TEXTURE_2D);
  gl<PFNGLTEXTURESTORAGE2DPROC>("glTextureStorage2D")(picture(), 1, GL_RGBA8, side, side);
}

void FieldPainter::paint(const Ocean& ocean, const OceanOutput& output, int cascade, Field field,
                         Range values, const Palette& palette) {
  ocean.engine().require_context();
  if (!program_.is_current()) {
    make_objects(ocean.engine());
  }
  const std::array views{buffer_views_[0].get(), buffer_views_[1].get()};
  const GLuint painted = picture();
  const bool foam = field == Field::foam;
  const bool buffers = output.storage == Storage::buffer;
  const std::array names{ocean.gl_name(foam ? Plane::foam : Plane::displacement),
                         ocean.gl_name(Plane::slope)};
  const auto bind = gl<PFNGLBINDTEXTURESPROC>("glBindTextures");
  const auto view = gl<PFNGLTEXTUREBUFFERPROC>("glTextureBuffer");
  if (buffers) {
    const GLenum format = output.precision == Precision::float16 ? GL_RGBA16F : GL_RGBA32F;
    view(views[0], foam ? GL_RG16F : format, names[0]);
    view(views[1], format, names[1]);
  }
  bind(buffers ? 2 : 0, 2, buffers ? views.data() : names.data());
  gl<PFNGLBINDIMAGETEXTURESPROC>("glBindImageTextures")(0, 1, &painted);

  GLint hosts_program = 0;
  gl<PFNGLGETINTEGERVPROC>("glGetIntegerv")(GL_CURRENT_PROGRAM, &hosts_program);
  const auto use = gl<PFNGLUSEPROGRAMPROC>("glUseProgram");
  use(program_.get());
  gl<PFNGLUNIFORM4IPROC>("glUniform4i")(0, static_cast<int>(field), cascade,
                                        ocean.settings().resolution, buffers ? 1 : 0);
  gl<PFNGLUNIFORM3FPROC>("glUniform3f")(1, static_cast<float>(values.low),
                                        static_cast<float>(values.high), ocean.foam_blend());
  gl<PFNGLUNIFORM4FVPROC>("glUniform4fv")(2, static_cast<GLsizei>(palette.size()), &palette[0].x);
  gl<PFNGLDISPATCHCOMPUTEPROC>("glDispatchCompute")(side / 8, side / 8, 1);
  gl<PFNGLMEMORYBARRIERPROC>("glMemoryBarrier")(GL_TEXTURE_FETCH_BARRIER_BIT);
  use(hosts_program);

  // The ocean's objects are freed when it is, and CUDA may map them meanwhile.
  bind(0, 4, nullptr);
  for (const GLuint name : views) {
    view(name, GL_RGBA32F, 0);
  }
}

}  // namespace spindrift::overlay
