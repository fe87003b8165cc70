add_library(spindrift_test_host STATIC host.cpp)
target_include_directories(spindrift_test_host SYSTEM PUBLIC ${SPINDRIFT_CUDA_INCLUDE_DIR})
target_link_libraries(spindrift_test_host PUBLIC spindrift_test_support)
# Unoptimised, tests compile in half the time; the work is done by the library.
target_compile_options(spindrift_test_host PRIVATE -O0)
spindrift_warnings(spindrift_test_host)

target_sources(spindrift-tests PRIVATE context_test.cpp interop_test.cpp)
set_property(SOURCE context_test.cpp interop_test.cpp TARGET_DIRECTORY spindrift-tests
             PROPERTY COMPILE_OPTIONS -O0)
target_link_libraries(spindrift-tests PRIVATE spindrift_test_host)
