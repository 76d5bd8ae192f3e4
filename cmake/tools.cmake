# Refuses tools that are too old, and names them all in one message.
# The recorder alone asks for less, because a board's SDK brings its own compiler and CMake, and those lag by years.
set(old_tools "")

macro(apdkit_require tool found least)
  if("${found}" VERSION_LESS ${least})
    string(APPEND old_tools "\n  ${tool} ${least} or later; this is ${found}")
  endif()
endmacro()

if(APDKIT_RECORDER_ONLY)
  set(least_gcc 12)
else()
  set(least_gcc 16)
  apdkit_require(CMake ${CMAKE_VERSION} 4.4)
  find_program(NODE node)
  set(node_version missing)
  if(NODE)
    execute_process(COMMAND "${NODE}" -p process.versions.node OUTPUT_VARIABLE node_version
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
  apdkit_require(Node.js "${node_version}" 26)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  apdkit_require(GCC ${CMAKE_CXX_COMPILER_VERSION} ${least_gcc})
endif()

if(old_tools)
  message(FATAL_ERROR "apdkit needs:${old_tools}\n"
                      "Put newer ones first on the PATH, remove ${PROJECT_BINARY_DIR}, and build again.")
endif()
