# Each of HEADERS compiles alone, with no include path but INCLUDES, and lets a host catch Error.
list(TRANSFORM INCLUDES PREPEND -I)
foreach(header IN LISTS HEADERS)
  file(WRITE catch_error.cpp "#include \"${header}\"
int kind_of(void (*call)()) {
  try { call(); } catch (const spindrift::Error& error) { return static_cast<int>(error.kind()); }
  return -1;
}\n")
  execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only ${INCLUDES} catch_error.cpp
                  COMMAND_ERROR_IS_FATAL ANY)
endforeach()
