# For scripts/check-kernels, which takes minutes and downloads compilers.
add_executable(spindrift-every-kernel every_kernel.cpp)
target_link_libraries(spindrift-every-kernel PRIVATE spindrift_trace spindrift_bench_kernels
                                                     fmt::fmt)
spindrift_test_code(spindrift-every-kernel)
