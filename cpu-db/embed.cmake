# cmake -DOUTPUT=FILE.cpp -P embed.cmake: this folder's XML files as C++, each deflated apart so that a program
# unpacks only those it needs. CMake does it all, since a cross build may have no other tools.
file(GLOB names RELATIVE "${CMAKE_CURRENT_LIST_DIR}" "${CMAKE_CURRENT_LIST_DIR}/*.xml")
set(entries "")
foreach(name IN LISTS names)
  file(SIZE "${CMAKE_CURRENT_LIST_DIR}/${name}" size)
  file(ARCHIVE_CREATE OUTPUT "${OUTPUT}.gz" PATHS "${CMAKE_CURRENT_LIST_DIR}/${name}" FORMAT raw COMPRESSION GZip
       COMPRESSION_LEVEL 9)
  file(READ "${OUTPUT}.gz" packed HEX)
  # The gzip header holds the time of the build; a blank one makes the program the same at every build.
  string(REGEX REPLACE "^(1f8b08..)........(.*)" "\\100000000\\2" packed "${packed}")
  string(REGEX REPLACE "(..)" "\\\\x\\1" packed "${packed}")
  string(APPEND entries "    {\"${name}\", ${size}, \"${packed}\"sv},\n")
endforeach()
file(REMOVE "${OUTPUT}.gz")
file(WRITE "${OUTPUT}" "#include \"cpu-db/builtin.hpp\"

using namespace std::literals;

std::span<const apdkit::cpudb::PackedFile> apdkit::cpudb::packed_files() {
  static constexpr PackedFile files[] = {
${entries}  };
  return files;
}
")
