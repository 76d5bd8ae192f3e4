add_subdirectory(resolve)
