# Programs whose right profile is known, built as people do: -O2 -g, a build id, and nothing for the profiler's sake.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/samples")
set_directory_properties(PROPERTIES COMPILE_OPTIONS "-O2;-g" COMPILE_DEFINITIONS "" LINK_OPTIONS "LINKER:--build-id")

add_executable(split split.c)
add_executable(libcwork libcwork.cpp)
add_executable(frames frames.cpp)
target_link_libraries(frames PRIVATE apdkit::annotate)
add_executable(stacks stacks.c)
target_link_libraries(stacks PRIVATE Threads::Threads)
add_executable(crowd crowd.c)
target_link_libraries(crowd PRIVATE Threads::Threads)
