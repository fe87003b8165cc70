# Fails if OBJECTS, compiled for the instruction set SET, define code that other objects could link
# to by mistake. A processor without the set would then crash in it.
execute_process(COMMAND ${NM} --demangle --defined-only --extern-only ${OBJECTS}
                OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [TW] [^\n]+" functions "${listing}")
if(NOT functions)
  message(FATAL_ERROR "No functions were found in ${OBJECTS}")
endif()
# The entry templates carry the set as a number, and Highway has namespaces of its own.
list(FILTER functions EXCLUDE REGEX "::${SET}::|Entry<\\(spindrift::InstructionSet\\)|hwy::N_")
if(functions)
  list(JOIN functions "\n" functions)
  message(FATAL_ERROR "Not in the namespace ${SET}:\n${functions}")
endif()
