# Writes the linker's version script to OUTPUT: the functions of ARCHIVES that the headers under
# INCLUDES declare, and the members of the classes that they define. A pattern could not tell those
# from the layers' own, which share their namespace.
cmake_policy(VERSION 3.25)

set(public "")
set(classes "")
foreach(folder IN LISTS INCLUDES)
  file(GLOB_RECURSE headers "${folder}/*.h" "${folder}/*.hpp")
  foreach(header IN LISTS headers)
    file(READ "${header}" text)
    string(APPEND public "${text}")
    string(REGEX MATCHALL "(class|struct) [A-Za-z0-9]+ [{:f]" defined "${text}")
    list(TRANSFORM defined REPLACE "^[a-z]+ ([^ ]+) ." "\\1")
    foreach(class IN LISTS defined)
      list(TRANSFORM defined PREPEND ${class}:: OUTPUT_VARIABLE nested)
      list(APPEND classes ${class} ${nested})
    endforeach()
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
  string(REGEX REPLACE "[[(].*" "" name "${name}")
  string(REGEX REPLACE "^spindrift::(detail::)?" "" name "${name}")
  if(name MATCHES "^(.+)::[^:]+$")
    if(CMAKE_MATCH_1 IN_LIST classes)
      string(APPEND exported "    ${symbol};\n")
    endif()
  elseif(name MATCHES "^[a-z0-9_]+$")
    if(public MATCHES "[ *&\n]${name}\\(")
      string(APPEND exported "    ${symbol};\n")
    endif()
  endif()
endforeach()
# A host catches the errors by their type information.
string(APPEND exported "    _ZT[IS]N9spindrift5ErrorE;\n    _ZT[IS]N9spindrift12BackendErrorE;\n")
file(WRITE ${OUTPUT} "{\n  global:\n${exported}  local: *;\n};\n")
