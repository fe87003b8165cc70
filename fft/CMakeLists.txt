find_package(TBB REQUIRED)

add_library(spindrift_fft STATIC
  checks.cpp
  cpu/cpu_executor.cpp
  cpu/bundle_step.cpp
  cpu/cpu_transform.cpp
  cpu/line_plan.cpp
  cpu/line_recipe.cpp
  cpu/long_step.cpp
  cpu/workers.cpp
  cuda/block_plan.cpp
  device.cpp
  error.cpp
  executor.cpp
  fallback.cpp
  known_wave.cpp
  memory.cpp
  os.cpp
  pass.cpp
  pitfalls.cpp
  plan.cpp
  problem.cpp
  timings.cpp
  twiddles.cpp)
spindrift_warnings(spindrift_fft)
spindrift_cpu_kernels(spindrift_fft cpu/bundle.cpp cpu/stages.cpp)
target_compile_features(spindrift_fft PUBLIC cxx_std_20)
target_include_directories(spindrift_fft PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                         PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(spindrift_fft PRIVATE fmt::fmt hwy::hwy TBB::tbb Threads::Threads
                                            ${CMAKE_DL_LIBS})
# The sanitizer would see the half of oneTBB that is in its headers and not the half that orders it.
# So the one file that includes them states that order itself.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set_property(SOURCE cpu/workers.cpp PROPERTY COMPILE_OPTIONS -fno-sanitize=thread
                                                               -DSPINDRIFT_THREAD_SANITIZER)
endif()

if(SPINDRIFT_HAS_CUDA)
  target_sources(spindrift_fft PRIVATE
    cuda/checks.cpp
    cuda/compiling_executor.cpp
    cuda/context.cpp
    cuda/cuda_executor.cpp
    cuda/cufft.cpp
    cuda/cufft_transform.cpp
    cuda/driver.cpp
    cuda/interop.cpp
    cuda/kernel_cache.cpp
    cuda/kernel_file.cpp
    cuda/kernel_supply.cpp
    cuda/launch.cpp
    cuda/libraries.cpp
    cuda/mistakes.cpp
    cuda/nvrtc.cpp
    cuda/pass_transform.cpp
    cuda/route.cpp
    cuda/stage_clock.cpp
    cuda/staged_transform.cpp
    cuda/stream.cpp)
  target_include_directories(spindrift_fft SYSTEM PRIVATE ${SPINDRIFT_CUDA_INCLUDE_DIR})
  set_property(SOURCE cuda/libraries.cpp cuda/mistakes.cpp PROPERTY COMPILE_DEFINITIONS
               SPINDRIFT_CUDA_LIBRARY_DIR="${SPINDRIFT_CUDA_LIBRARY_DIR}")
  set_property(SOURCE cuda/kernel_supply.cpp PROPERTY COMPILE_DEFINITIONS
               SPINDRIFT_VERSION="${PROJECT_VERSION}")
  spindrift_embed(spindrift_fft spindrift::fft::kernel_files
    kernels/block_map.hpp
    kernels/block_shape.cuh
    kernels/butterfly.hpp
    kernels/complex.hpp
    kernels/gpu_long_pass.cuh
    kernels/gpu_pass.cuh
    kernels/gpu_schedule.cuh
    kernels/hooks.hpp
    kernels/lane_math.hpp
    kernels/line_array.hpp
    kernels/plain.hpp
    kernels/prelude.hpp
    kernels/restage.hpp
    kernels/sink.hpp
    kernels/split_line.hpp
    kernels/stage.hpp)
else()
  target_sources(spindrift_fft PRIVATE cuda/no_toolkit.cpp)
endif()
