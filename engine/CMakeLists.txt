# The engine's loader gets names of its own, so that it cannot clash with a host's glad.
spindrift_glad(spindrift_engine_glad --mx)
target_compile_definitions(spindrift_engine_glad PUBLIC
  gladLoadGLContext=spindrift_load_gl gladLoadGLContextUserPtr=spindrift_load_gl_with_pointer
  GladGLContext=SpindriftGlFunctions)

add_library(spindrift_engine
  engine.cpp
  gl/api.cpp
  gl/gl_timer.cpp
  gl/objects.cpp
  gl/outlet.cpp
  gl/route.cpp
  gl/shared_buffer.cpp
  ocean/cascades.cpp
  ocean/ocean.cpp
  ocean/sea.cpp
  ocean/sea_settings.cpp
  ocean/simulation.cpp
  range.cpp)
add_library(spindrift::engine ALIAS spindrift_engine)
spindrift_warnings(spindrift_engine)
spindrift_cpu_kernels(spindrift_engine cpu_kernels.cpp)
target_include_directories(spindrift_engine PUBLIC include PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(spindrift_engine PUBLIC spindrift::fft
                                       PRIVATE spindrift_engine_glad fmt::fmt)

spindrift_embed(spindrift_engine spindrift::kernels::files
  gl/kernels/halve.hpp
  ocean/kernels/passes.hpp
  ocean/kernels/spectrum.hpp
  ocean/kernels/wave_table.hpp)
