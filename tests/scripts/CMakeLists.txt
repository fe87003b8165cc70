# Each function test_NAME in SUITE_test.sh is the test scripts.SUITE.NAME.
foreach(suite cuda lint packages run)
  set(file ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.sh)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(STRINGS ${file} names REGEX "^test_[a-z0-9_]+\\(\\)")
  list(TRANSFORM names REPLACE "^test_([a-z0-9_]+).*" "\\1")
  foreach(name IN LISTS names)
    add_test(NAME scripts.${suite}.${name}
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/sandbox.sh ${file} test_${name})
    set_tests_properties(scripts.${suite}.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 60)
  endforeach()
endforeach()
