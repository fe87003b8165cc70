# spindrift_ship_kernels(TARGET ARCHITECTURES 86 89... [RESOLUTIONS 256 512...]) fills the folder
# spindrift-kernels beside TARGET whenever it is linked. Only missing kernels are compiled.
function(spindrift_ship_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 wanted "" "" "ARCHITECTURES;RESOLUTIONS")
  if(NOT wanted_ARCHITECTURES OR wanted_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: spindrift_ship_kernels(TARGET ARCHITECTURES... [RESOLUTIONS...])")
  endif()
  list(JOIN wanted_ARCHITECTURES "," architectures)
  list(JOIN wanted_RESOLUTIONS "," resolutions)
  add_custom_command(
    TARGET ${target} POST_BUILD
    COMMAND spindrift::precompile $<TARGET_FILE_DIR:${target}>/spindrift-kernels ${architectures}
            ${resolutions}
    COMMENT "Compiling Spindrift's kernels for ${architectures}"
    VERBATIM)
endfunction()
