set(pages ../README.md embedding.md ocean.md renderer.md queries.md fft.md filters.md coming-from-cufft.md)
list(TRANSFORM pages PREPEND ${PROJECT_SOURCE_DIR}/docs/)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/extract_examples.cmake)
add_custom_command(
  OUTPUT examples.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=examples.cpp "-DPAGES=${pages}" -P ${script}
  DEPENDS ${pages} ${script}
  COMMENT "Extracting the examples of the docs"
  VERBATIM)

add_executable(spindrift-docs-tests examples.cpp)
target_link_libraries(spindrift-docs-tests PRIVATE spindrift_platform GTest::gtest_main)
target_compile_options(spindrift-docs-tests PRIVATE -UNDEBUG)
spindrift_test_code(spindrift-docs-tests)
gtest_discover_tests(spindrift-docs-tests DISCOVERY_MODE PRE_TEST)
