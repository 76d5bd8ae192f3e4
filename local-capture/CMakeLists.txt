add_subdirectory(annotate)
add_subdirectory(sources/annotations)
