# apdkit_library(NAME [DEPENDENCY...]): the .cpp files of the current folder, except main.cpp, as one library.
# Headers are included by their path from the project's root.
function(apdkit_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()
