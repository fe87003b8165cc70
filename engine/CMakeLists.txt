# The engine's loader gets names of its own, so that it cannot clash with a host's glad.
spindrift_glad(spindrift_engine_glad --mx)
target_compile_definitions(spindrift_engine_glad PUBLIC
  gladLoadGLContext=spindrift_load_gl gladLoadGLContextUserPtr=spindrift_load_gl_with_pointer
  GladGLContext=SpindriftGlFunctions)

add_library(spindrift_engine STATIC
  $<TARGET_OBJECTS:spindrift_engine_glad>
  engine.cpp
  filter/blueprint.cpp
  filter/convolver.cpp
  filter/ends.cpp
  filter/extension.cpp
  filter/filter.cpp
  filter/filter_settings.cpp
  filter/gain_builder.cpp
  filter/made_kernels.cpp
  filter/operations.cpp
  filter/pipeline.cpp
  filter/richardson_lucy.cpp
  filter/stage.cpp
  ocean/foam.cpp
  ocean/gauge.cpp
  ocean/losses.cpp
  ocean/measured_rows.cpp
  ocean/model.cpp
  ocean/moments.cpp
  ocean/ocean.cpp
  ocean/sea.cpp
  ocean/sea_settings.cpp
  ocean/sea_state.cpp
  ocean/simulation.cpp
  ocean/spectrum.cpp
  ocean/surveyor.cpp
  ocean/tiles.cpp
  ocean/wake.cpp
  ocean/wake_solver.cpp
  ocean/whitecaps.cpp
  ocean/whole_sea.cpp
  precompile.cpp
  range.cpp)
spindrift_warnings(spindrift_engine)
spindrift_cpu_kernels(spindrift_engine filter/cpu_kernels.cpp ocean/cpu_kernels.cpp)
target_include_directories(spindrift_engine
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(spindrift_engine PUBLIC spindrift_fft
                                       PRIVATE $<BUILD_INTERFACE:spindrift_engine_glad> fmt::fmt)

spindrift_embed(spindrift_engine spindrift::kernel_files
  filter/kernels/gain.hpp
  filter/kernels/light.hpp
  filter/kernels/passes.hpp
  filter/kernels/pixels.hpp
  filter/kernels/pointwise.hpp
  gl/kernels/halve.hpp
  ocean/kernels/cells.hpp
  ocean/kernels/foam.hpp
  ocean/kernels/gauge.hpp
  ocean/kernels/measured.hpp
  ocean/kernels/noise.hpp
  ocean/kernels/passes.hpp
  ocean/kernels/spectrum.hpp
  ocean/kernels/spreading.hpp
  ocean/kernels/subsurface.hpp
  ocean/kernels/wake.hpp
  ocean/kernels/wake_patch.hpp
  ocean/kernels/wave_table.hpp
  ocean/kernels/waves.hpp)
add_subdirectory(c)
add_subdirectory(gl)
add_subdirectory(render)

find_package(tomlplusplus 3.3 REQUIRED)
target_sources(spindrift_engine PRIVATE scene/keys.cpp scene/presets.cpp scene/scene_text.cpp
                                        scene/spelling.cpp scene/utc_minute.cpp)
target_link_libraries(spindrift_engine PRIVATE tomlplusplus::tomlplusplus)
set(presets breeze calm classic shallows storm sunset swell)
list(TRANSFORM presets REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/assets/\\1.toml")
spindrift_embed(spindrift_engine spindrift::preset_files ${presets})
