# Writes the linker's version script to OUTPUT: the functions of ARCHIVES that the headers under
# INCLUDES declare, and the members of the classes that they define. A pattern could not tell those
# from the layers' own, which share their namespace.
cmake_policy(VERSION 3.25)

set(public "")
foreach(folder IN LISTS INCLUDES)
  file(GLOB_RECURSE headers "${folder}/*.h" "${folder}/*.hpp")
  foreach(header IN LISTS headers)
    file(READ "${header}" text)
    string(APPEND public "${text}")
  endforeach()
endforeach()

# Inline functions are weak symbols, of which a host compiles its own.
function(list_functions variable)
  execute_process(COMMAND ${NM} --defined-only --extern-only --no-sort ${ARGN} ${ARCHIVES}
                  OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[0-9a-f] T [^\n]+" ${variable} "${listing}")
  list(TRANSFORM ${variable} REPLACE "^. T (.+)" "\\1")
  return(PROPAGATE ${variable})
endfunction()
list_functions(symbols)
list_functions(names --demangle)

set(exported "")
foreach(symbol name IN ZIP_LISTS symbols names)
  if(name MATCHES "^spindrift::(detail::)?([A-Z][A-Za-z0-9]*)::[^:(]+(\\[abi:cxx11])?\\(")
    set(declaration "(class|struct) ${CMAKE_MATCH_2} [{:f]")
  elseif(name MATCHES "^(spindrift::(detail::)?)?([a-z0-9_]+)($|[[(])")
    set(declaration "[ *&\n]${CMAKE_MATCH_3}\\(")
  else()
    continue()
  endif()
  if(public MATCHES "${declaration}")
    string(APPEND exported "    ${symbol};\n")
  endif()
endforeach()
# A host catches Error by its type information.
file(WRITE ${OUTPUT} "{\n  global:\n${exported}    _ZT[IS]N9spindrift5ErrorE;\n  local: *;\n};\n")
