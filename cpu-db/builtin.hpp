// The XML files of this folder, as they are built into the program.
#pragma once

#include <span>
#include <string_view>

#include "formats/xml/document.hpp"

namespace apdkit::cpudb {

struct PackedFile {
  std::string_view name;
  size_t size = 0;
  std::string_view gzip;
};

std::span<const PackedFile> packed_files();  // embed.cmake writes it

bool is_builtin(std::string_view name);
xml::Document builtin_document(std::string_view name);  // throws Error if there is none

}  // namespace apdkit::cpudb
