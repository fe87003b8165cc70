# Turns on the project's warnings for one of its own targets.
function(spindrift_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
                                           -Wold-style-cast -Wformat=2 -Wfloat-conversion)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR
                                             ${SPINDRIFT_WARNINGS_AS_ERRORS})
endfunction()
