// A part as text that is safe inside any HTML element: base64 of zlib of a u32 length, that much JSON, and the store.
#pragma once

#include "importer/html/data/parts.hpp"

namespace apdkit::importer::html {

std::string pack(const TimelinePart& part);
std::string pack(const LanesPart& part);
std::string pack(const StacksPart& part);

}  // namespace apdkit::importer::html
