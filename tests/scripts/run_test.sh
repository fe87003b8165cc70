# shellcheck shell=bash disable=SC2154 # sandbox.sh sets the variables.

# A project whose program prints its folder and arguments, and exits with $STATUS.
mock_project() {
  needs ninja
  cat >"$project/program" <<'END'
#!/bin/sh
printf '<%s>' "$PWD" "$@"
exit "${STATUS:-0}"
END
  chmod +x "$project/program"
  cat >"$project/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.25)
project(Mock NONE)
message(STATUS "Errors: ${SPINDRIFT_WARNINGS_AS_ERRORS}, toolkit: ${CUDAToolkit_ROOT}")
foreach(name spindrift spindrift-bench)
  add_custom_command(OUTPUT ${name}.built DEPENDS program VERBATIM
                     COMMAND ${CMAKE_COMMAND} -E touch ${name}.built
                     COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/program bin/${name})
  add_custom_target(${name} ALL DEPENDS ${name}.built)
endforeach()
enable_testing()
add_test(NAME program COMMAND bin/spindrift)
END
}

test_arguments_folder_output_and_status_pass_through() {
  mock_project
  STATUS=2 expect_status 2 "my project/run" bake --out "my sea"
  expect_exactly out "<$sandbox><bake><--out><my sea>"
  expect_not_in err spindrift-bench
}

test_a_second_run_is_quiet() {
  mock_project
  distribution ID=fedora
  expect_status 0 "$project/run" --help
  expect_in err libglfw3-dev
  expect_status 0 "$project/run" --help
  expect_exactly err ""
}

test_a_display_gets_a_window() {
  mock_project
  DISPLAY=:7 expect_status 0 "$project/run"
  expect_exactly out "<$sandbox><ocean>"
}

test_no_display_gets_a_picture() {
  mock_project
  expect_status 0 "$project/run"
  expect_in out "<ocean><--headless><--frames><60><--screenshot><ocean.png>"
  expect_in err "$sandbox/ocean.png"
}

test_build_makes_both_programs() {
  mock_project
  expect_status 0 "$project/run" build
  expect_status 0 ls "$project/build/bin"
  expect_exactly out $'spindrift\nspindrift-bench'
}

test_changed_settings_reach_cmake() {
  mock_project
  expect_status 0 "$project/run" build
  SPINDRIFT_WARNINGS_AS_ERRORS=ON CUDAToolkit_ROOT=other expect_status 0 "$project/run" build
  expect_in err "Errors: ON, toolkit: $sandbox/other"
}

test_test_installs_its_tools_and_reports_failures() {
  mock_project
  missing_packages xvfb
  expect_status 0 "$project/run" test
  expect_in calls "--no-remove xvfb"
  expect_in out "100% tests passed"
  STATUS=1 expect_status 8 "$project/run" test
  expect_in out "<$project/build>"
}

test_a_failed_build_does_not_start_the_old_program() {
  mock_project
  expect_status 0 "$project/run" --help
  rm "$project/program"
  expect_status 1 "$project/run" --help
  expect_exactly out ""
}
