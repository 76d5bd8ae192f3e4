# cmake -DOUTPUT=FILE.cpp -P embed.cmake: the XML files of cpu-db/ as C++, for builtin.cpp to unpack.
# CMake does it all, since a cross build may have no other tools.
#
# The cores' tables are much alike, so runs of them are deflated together, in blocks that are still quick to unpack.
# Their commonest phrases become one control code each, which brings a neighbour's table within deflate's reach.
# This more than halves what the database adds to gatord.
set(phrases [[    <event event="0x]] [[" mnemonic="]] [[" note="Needs the SME2 unit.]] "\"/>\n")
set(block_bytes 48000)

set(block "")
set(blocks "")
set(entries "")
set(block_count 0)

macro(end_block)
  file(WRITE "${OUTPUT}.block" "${block}")
  file(ARCHIVE_CREATE OUTPUT "${OUTPUT}.gz" PATHS "${OUTPUT}.block" FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
  file(READ "${OUTPUT}.gz" packed HEX)
  file(REMOVE "${OUTPUT}.block" "${OUTPUT}.gz")
  # The gzip header holds the time of the build; a blank one makes the program the same at every build.
  string(REGEX REPLACE "^(1f8b08..)........(.*)" "\\100000000\\2" packed "${packed}")
  string(REGEX REPLACE "(..)" "\\\\x\\1" packed "${packed}")
  string(APPEND blocks "constexpr std::string_view block${block_count} = \"${packed}\"sv;\n")
  math(EXPR block_count "${block_count} + 1")
  set(block "")
endmacro()

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH folder)
file(GLOB names RELATIVE "${folder}" "${folder}/*.xml")
foreach(name IN LISTS names)
  file(READ "${folder}/${name}" text)
  set(number 0)
  foreach(phrase IN LISTS phrases)
    math(EXPR number "${number} + 1")
    string(ASCII ${number} code)
    string(REPLACE "${phrase}" "${code}" text "${text}")
  endforeach()
  string(LENGTH "${block}" offset)
  string(LENGTH "${text}" size)
  string(APPEND block "${text}")
  string(APPEND entries "    {\"${name}\", block${block_count}, ${offset}, ${size}},\n")
  if(NOT name MATCHES "^events-" OR offset GREATER block_bytes)
    end_block()
  endif()
endforeach()
if(NOT block STREQUAL "")
  end_block()
endif()

list(JOIN phrases ")x\", R\"x(" phrases)
file(WRITE "${OUTPUT}" "#include \"cpu-db/database/builtin.hpp\"

using namespace std::literals;

${blocks}
std::span<const apdkit::cpudb::PackedFile> apdkit::cpudb::packed_files() {
  static constexpr PackedFile files[] = {
${entries}  };
  return files;
}

std::span<const std::string_view> apdkit::cpudb::packed_phrases() {
  static constexpr std::string_view phrases[] = {R\"x(${phrases})x\"};
  return phrases;
}
")
