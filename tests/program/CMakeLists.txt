find_package(nlohmann_json REQUIRED)

# It runs the `spindrift` that lies beside it, so the two can be carried to another machine.
add_executable(
  spindrift-program-tests
  bake_folder_test.cpp
  bake_test.cpp
  bodies_test.cpp
  break_it_test.cpp
  doctor_test.cpp
  fallback_test.cpp
  fft_test.cpp
  field_painter_test.cpp
  files_test.cpp
  filter_test.cpp
  filter_window_test.cpp
  gauge_test.cpp
  harness.cpp
  headless_test.cpp
  learn_test.cpp
  learn_window_test.cpp
  ocean_view_test.cpp
  on_display.cpp
  usage_test.cpp
  window_test.cpp)
add_dependencies(spindrift-program-tests spindrift)
if(SPINDRIFT_HAS_CUDA)
  add_dependencies(spindrift-program-tests spindrift_cuda_double)
endif()
target_include_directories(spindrift-program-tests PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(
  spindrift-program-tests PRIVATE spindrift_bodies spindrift::io spindrift::overlay
                                  spindrift_test_support fmt::fmt nlohmann_json::nlohmann_json
                                  GTest::gtest_main)
target_link_options(spindrift-program-tests PRIVATE LINKER:--as-needed)
spindrift_test_code(spindrift-program-tests)
gtest_discover_tests(spindrift-program-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     NO_PRETTY_VALUES)
