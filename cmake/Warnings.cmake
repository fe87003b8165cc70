# Turns on the project's warnings for one of its own targets.
function(spindrift_warnings target)
  set(of_cpp "$<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor;-Wold-style-cast>")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow "${of_cpp}" -Wformat=2
                                           -Wfloat-conversion)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR
                                             ${SPINDRIFT_WARNINGS_AS_ERRORS})
endfunction()
