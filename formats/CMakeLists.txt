add_subdirectory(stream)
add_subdirectory(xml)
add_subdirectory(perf)
add_subdirectory(annotate)
