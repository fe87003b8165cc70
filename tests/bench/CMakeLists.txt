find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_library(SPINDRIFT_FFTW_THREADS fftw3f_threads REQUIRED)

add_executable(spindrift-bench
  buoy_cases.cpp
  contest.cpp
  convolve_cases.cpp
  cpu_rig.cpp
  draw_cases.cpp
  fft_cases.cpp
  frame_cases.cpp
  main.cpp
  ocean_cases.cpp
  rig.cpp
  usual_convolution.cpp
  usual_ocean.cpp
  water_cases.cpp
  wide_cases.cpp)
spindrift_cpu_kernels(spindrift-bench cpu_kernels.cpp)
set(lesson_kernels ${PROJECT_SOURCE_DIR}/demos/learn/kernels)
add_library(spindrift_bench_kernels OBJECT)
spindrift_embed(spindrift_bench_kernels spindrift::bench::kernel_files kernels/compare.hpp
                kernels/usual_convolution.hpp ${lesson_kernels}/access.hpp
                ${lesson_kernels}/usual_ocean.hpp)
target_link_libraries(spindrift-bench PRIVATE spindrift_bench_kernels)
target_link_libraries(spindrift-bench PRIVATE spindrift_studio spindrift_test_support spindrift::io
                      CLI11::CLI11 nlohmann_json::nlohmann_json ZLIB::ZLIB ${SPINDRIFT_FFTW_THREADS})
spindrift_warnings(spindrift-bench)
if(SPINDRIFT_HAS_CUDA)
  target_sources(spindrift-bench PRIVATE callback.cpp gpu_rig.cpp)
  target_compile_definitions(spindrift-bench PRIVATE SPINDRIFT_HAS_CUDA)
  target_include_directories(spindrift-bench SYSTEM PRIVATE ${SPINDRIFT_CUDA_INCLUDE_DIR})
endif()

set(SPINDRIFT_VKFFT_DIR "" CACHE PATH "The folder of vkFFT.h, 1.3 or newer, for the benchmarks")
if(SPINDRIFT_HAS_CUDA AND SPINDRIFT_VKFFT_DIR)
  find_package(CUDAToolkit REQUIRED)
  add_library(vkfft-peer MODULE vkfft_peer.cpp)
  target_include_directories(vkfft-peer PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/fft/include)
  target_include_directories(vkfft-peer SYSTEM PRIVATE ${SPINDRIFT_VKFFT_DIR})
  target_compile_definitions(vkfft-peer PRIVATE VKFFT_BACKEND=1)
  target_link_libraries(vkfft-peer PRIVATE CUDA::cuda_driver CUDA::cudart CUDA::nvrtc)
  # Its host code only writes kernels, which NVRTC optimises.
  spindrift_test_code(vkfft-peer)
  set_target_properties(vkfft-peer PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY
                                                        $<TARGET_FILE_DIR:spindrift-bench>)
endif()

# Not a timed test: it passes if the peer's output agrees with ours.
add_test(NAME bench_agrees_with_its_peer COMMAND spindrift-bench --filter ocean/1x128)
