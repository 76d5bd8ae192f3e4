# Each folder is one libFuzzer target, which scripts/fuzz builds and runs. It holds:
#   CMakeLists.txt   apdkit_fuzzer(LIBRARY...)
#   fuzz.cpp         LLVMFuzzerTestOneInput
#   seeds.py         writes the inputs to start from into the folder that it is given
function(apdkit_fuzzer)
  get_filename_component(name "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  if(APDKIT_FUZZ)
    add_executable(fuzz_${name} ${sources})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL ${sources})  # for the linter
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
endfunction()

file(GLOB targets CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(target IN LISTS targets)
  get_filename_component(target "${target}" DIRECTORY)
  add_subdirectory("${target}")
endforeach()
