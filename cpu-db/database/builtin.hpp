// The XML files of cpu-db/, as they are built into the program.
#pragma once

#include <span>
#include <string_view>

#include "formats/xml/document.hpp"

namespace apdkit::cpudb {

struct PackedFile {
  std::string_view name;
  std::string_view gzip;  // of a block of files
  size_t offset = 0;      // within the unpacked block
  size_t size = 0;
};

// embed.cmake writes these two. In a packed file, byte 1 stands for the first phrase, and so on.
std::span<const PackedFile> packed_files();
std::span<const std::string_view> packed_phrases();

bool is_builtin(std::string_view name);

// Both throw Error if there is none.
std::string builtin_text(std::string_view name);
xml::Document builtin_document(std::string_view name);

}  // namespace apdkit::cpudb
