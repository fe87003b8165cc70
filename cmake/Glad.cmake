find_program(SPINDRIFT_GLAD glad REQUIRED DOC "The generator of glad 2")

# spindrift_glad(TARGET [GENERATOR_OPTIONS...]) makes an OpenGL 4.5 loader: <glad/gl.h>.
function(spindrift_glad target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target})
  # A context before 4.5 has its functions from these.
  set(extensions buffer_storage clip_control compute_shader direct_state_access
                 get_texture_sub_image multi_bind query_buffer_object separate_shader_objects
                 shader_image_load_store texture_storage viewport_array)
  list(JOIN extensions ",GL_ARB_" extensions)
  add_custom_command(
    OUTPUT ${folder}/src/gl.c ${folder}/include/glad/gl.h
    COMMAND ${SPINDRIFT_GLAD} --quiet --reproducible --api gl:core=4.5
            --extensions GL_EXT_texture_filter_anisotropic,GL_ARB_${extensions}
            --out-path ${folder} c ${ARGN}
    COMMENT "Generating ${target}"
    VERBATIM)
  add_library(${target} STATIC ${folder}/src/gl.c ${folder}/include/glad/gl.h)
  target_include_directories(${target} SYSTEM PUBLIC ${folder}/include)
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden
                                             POSITION_INDEPENDENT_CODE ON)
endfunction()
