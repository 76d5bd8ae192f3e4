// Text and bytes as other formats take them.
#pragma once

#include <string>
#include <string_view>

#include "base/bytes.hpp"

namespace apdkit::importer {

std::string markup_text(std::string_view text);  // for the content of an HTML or XML element, not for an attribute
std::string base64(ByteSpan bytes);
std::string bytes_of_hex(std::string_view digits);

}  // namespace apdkit::importer
