# Follows and runs the real kernels, through the library's private headers. It draws nothing.
add_library(spindrift_trace STATIC
  trace/block_trace.cpp
  trace/budget.cpp
  trace/cufft_plan.cpp
  trace/gpu_runs.cpp
  trace/line_trace.cpp)
target_include_directories(spindrift_trace PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(spindrift_trace PUBLIC spindrift::engine PRIVATE fmt::fmt)
if(SPINDRIFT_HAS_CUDA)
  target_compile_definitions(spindrift_trace PRIVATE SPINDRIFT_HAS_CUDA)
  target_include_directories(spindrift_trace SYSTEM PRIVATE ${SPINDRIFT_CUDA_INCLUDE_DIR})
endif()
spindrift_embed(spindrift_trace spindrift::learn::kernel_files kernels/plain_pass.hpp
                kernels/roofs.hpp kernels/access.hpp kernels/usual_ocean.hpp)
spindrift_warnings(spindrift_trace)

target_link_libraries(spindrift PRIVATE spindrift_trace)
target_sources(spindrift PRIVATE
  banks_lesson.cpp
  budget_lesson.cpp
  coalescing_lesson.cpp
  filter_lesson.cpp
  hand_over.cpp
  learn_command.cpp
  learn_view.cpp
  length_chart.cpp
  phase_lesson.cpp
  roofline.cpp
  slide/controls.cpp
  slide/fonts.cpp
  slide/graph.cpp
  slide/picture.cpp
  slide/plots.cpp
  slide/slide.cpp
  stages_lesson.cpp
  threads_lesson.cpp
  waves_lesson.cpp)
