find_package(glm REQUIRED)

# The benchmarks draw with it too.
add_library(spindrift_studio STATIC studio.cpp)
target_link_libraries(spindrift_studio PUBLIC spindrift_platform glm::glm)
spindrift_warnings(spindrift_studio)

add_executable(spindrift-render-tests host_test.cpp light_test.cpp quality_test.cpp sampler_test.cpp
                                      surface_test.cpp)
target_link_libraries(spindrift-render-tests PRIVATE spindrift_studio spindrift_test_support
                                                     GTest::gtest_main)
spindrift_test_code(spindrift-render-tests)
gtest_discover_tests(spindrift-render-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
