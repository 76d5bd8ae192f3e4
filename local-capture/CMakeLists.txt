add_subdirectory(annotate)
add_subdirectory(sources/annotations)
add_subdirectory(sources/polled)
add_subdirectory(output)
