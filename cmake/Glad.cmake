find_program(SPINDRIFT_GLAD glad REQUIRED DOC "The generator of glad 2")

# spindrift_glad(TARGET [GENERATOR_OPTIONS...]) makes an OpenGL 4.5 loader: <glad/gl.h>.
function(spindrift_glad target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target})
  add_custom_command(
    OUTPUT ${folder}/src/gl.c ${folder}/include/glad/gl.h
    COMMAND ${SPINDRIFT_GLAD} --quiet --reproducible --api gl:core=4.5
            --extensions GL_EXT_texture_filter_anisotropic --out-path ${folder} c ${ARGN}
    COMMENT "Generating ${target}"
    VERBATIM)
  add_library(${target} STATIC ${folder}/src/gl.c ${folder}/include/glad/gl.h)
  target_include_directories(${target} SYSTEM PUBLIC ${folder}/include)
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden
                                             POSITION_INDEPENDENT_CODE ON)
endfunction()
