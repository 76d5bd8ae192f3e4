add_subdirectory(read)
add_subdirectory(resolve)
add_subdirectory(html)
