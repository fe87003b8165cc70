find_package(OpenGL REQUIRED COMPONENTS EGL)

spindrift_glad(spindrift_program_glad)

# What the program, the GL tests and the benchmarks need from the machine.
add_library(spindrift_platform STATIC platform/headless_context.cpp platform/system.cpp)
target_include_directories(spindrift_platform PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(spindrift_platform PUBLIC spindrift::engine spindrift_program_glad
                                         PRIVATE OpenGL::EGL)
spindrift_warnings(spindrift_platform)

find_package(CLI11 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(
  spindrift
  main.cpp
  bake/bake_command.cpp
  bake/frame_writer.cpp
  cli/command_line.cpp
  cli/console.cpp
  cli/device_flags.cpp
  cli/flag_value.cpp
  doctor/doctor_command.cpp
  doctor/machine_checks.cpp
  doctor/terminal_report.cpp
  fft/array_transform.cpp
  fft/fft_command.cpp
  fft/picture_planes.cpp
  filter/filter_command.cpp
  filter/filter_flags.cpp
  filter/filter_view.cpp
  filter/live_filter.cpp
  filter/operation_kinds.cpp
  filter/operation_list.cpp
  filter/painted_mask.cpp
  filter/pane_painter.cpp
  filter/panes.cpp
  filter/samples.cpp
  filter/saver.cpp
  ocean/camera.cpp
  ocean/classic_scene.cpp
  ocean/clipmap.cpp
  ocean/live_ocean.cpp
  ocean/ocean_command.cpp
  ocean/ocean_view.cpp
  ocean/open_sea_scene.cpp
  ocean/sea_controls.cpp
  sea/sea_flags.cpp
  view/hud.cpp
  view/offscreen.cpp
  view/render_target.cpp
  view/run_report.cpp
  view/shader.cpp
  view/view_loop.cpp
  view/view_options.cpp
  view/window.cpp)
target_link_libraries(
  spindrift PRIVATE spindrift_platform spindrift::io spindrift::overlay CLI11::CLI11 fmt::fmt glfw
                    glm::glm nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(spindrift PRIVATE GLFW_INCLUDE_NONE
                                             SPINDRIFT_VERSION="${PROJECT_VERSION}")
# pkg-config also names libraries that the program never calls.
target_link_options(spindrift PRIVATE LINKER:--as-needed)
spindrift_warnings(spindrift)

set(shaders cascades.glsl classic.frag classic.vert clipmap.glsl pane.glsl pane.vert picture.frag
            sky.frag sky.glsl sky.vert spectrum.frag water.frag water.vert)
list(TRANSFORM shaders PREPEND ${PROJECT_SOURCE_DIR}/shaders/)
spindrift_embed(spindrift spindrift::demo::shader_files ${shaders})
