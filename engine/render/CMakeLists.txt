find_package(glm REQUIRED)

set(shaders
    air.comp air.glsl clouds.glsl cover.vert dome.comp facet.glsl foam.glsl frame.glsl light.comp
    light.glsl media.glsl model.frag model.vert paint.glsl present.frag reduce.comp sea.glsl
    shade.comp solid.glsl surface.frag surface.vert water.glsl)
list(TRANSFORM shaders PREPEND ${PROJECT_SOURCE_DIR}/shaders/render/)

# A generated source can only belong to a target of its own folder.
add_library(spindrift_render_shaders OBJECT)
spindrift_embed(spindrift_render_shaders spindrift::render::shader_files ${shaders})

target_sources(spindrift_engine PRIVATE
  $<TARGET_OBJECTS:spindrift_render_shaders>
  clipmap.cpp
  frame.cpp
  glare.cpp
  host_state.cpp
  layer.cpp
  look.cpp
  mesh.cpp
  models.cpp
  patterns.cpp
  program.cpp
  quality.cpp
  renderer.cpp
  resource.cpp
  sea_sampler.cpp
  shading.cpp
  sky.cpp
  view.cpp)
target_link_libraries(spindrift_engine PRIVATE $<BUILD_INTERFACE:glm::glm>)
