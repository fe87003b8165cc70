# spindrift_add_overlay(TARGET IMGUI) makes a static library of the overlay's panels, compiled
# against IMGUI, the target of the host's own Dear ImGui. It is installed as source, since ImGui has
# no stable ABI.
function(spindrift_add_overlay target imgui)
  find_package(fmt REQUIRED)
  cmake_path(SET folder NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../engine/overlay)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB shaders CONFIGURE_DEPENDS ${folder}/*.comp)
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${folder}/include)
  target_link_libraries(${target} PUBLIC spindrift::engine ${imgui} PRIVATE fmt::fmt)
  spindrift_embed(${target} spindrift::overlay::shader_files ${shaders})
endfunction()
