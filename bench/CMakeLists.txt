set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")

add_executable(annotate_bench annotate_bench.c)
target_link_libraries(annotate_bench PRIVATE apdkit::annotate)
