# Each folder holds one area's tests: Catch2 files (*.cpp) for its parts, Python files (test_*.py) for its commands.
# Those named test_board_*.py boot the emulated board and carry the label "board".
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_compile_options(-O0)  # optimising Catch2's macros takes longer than the tests do

add_library(test_support STATIC EXCLUDE_FROM_ALL support/catch_main.cpp support/folders.cpp)
target_link_libraries(test_support PUBLIC base Catch2::Catch2)
set_source_files_properties(support/folders.cpp PROPERTIES COMPILE_DEFINITIONS
                            "APDKIT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";APDKIT_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
add_custom_target(tests)

# apdkit_tests([LIBRARY...]): registers the current folder's tests. Its C++ files become the program test_FOLDER.
function(apdkit_tests)
  get_filename_component(area "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  if(sources)
    add_executable(test_${area} EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(test_${area} PRIVATE test_support ${ARGN})
    add_dependencies(tests test_${area})
    add_test(NAME ${area}/unit COMMAND test_${area})
    set_tests_properties(${area}/unit PROPERTIES LABELS unit)
  endif()
  file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE ".*/test_(.*)\\.py" "${area}/\\1" name "${script}")
    add_test(NAME ${name} COMMAND Python3::Interpreter -B "${script}" -v)
    set(label host)
    if(name MATCHES /board)
      set(label board)
    endif()
    set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT
                         "APDKIT_BUILD_DIR=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
  endforeach()
endfunction()

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area IN LISTS areas)
  get_filename_component(area "${area}" DIRECTORY)
  add_subdirectory("${area}")
endforeach()
