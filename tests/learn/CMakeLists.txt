add_executable(spindrift-learn-tests gpu_trace_test.cpp trace_test.cpp)
target_link_libraries(spindrift-learn-tests PRIVATE spindrift_trace spindrift_test_support
                                                    GTest::gtest_main)
spindrift_test_code(spindrift-learn-tests)
gtest_discover_tests(spindrift-learn-tests DISCOVERY_MODE PRE_TEST TEST_PREFIX learn.)

if(SPINDRIFT_HAS_CUDA)
  target_sources(spindrift-learn-tests PRIVATE compile_test.cpp)

  add_executable(spindrift-counter-probe counter_probe.cpp)
  target_link_libraries(spindrift-counter-probe PRIVATE spindrift_trace fmt::fmt)
  spindrift_test_code(spindrift-counter-probe)
  add_test(NAME learn.model_agrees_with_nsight_compute
           COMMAND ${PROJECT_SOURCE_DIR}/scripts/compare-counters
                   $<TARGET_FILE:spindrift-counter-probe>)
  set_tests_properties(learn.model_agrees_with_nsight_compute PROPERTIES SKIP_RETURN_CODE 77)
endif()
