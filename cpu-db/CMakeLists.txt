add_subdirectory(database)
add_subdirectory(resolve)
