add_subdirectory(stream)
