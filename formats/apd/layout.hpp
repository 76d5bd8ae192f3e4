// The names of the files in a capture's folder. They suit FAT, and are read in any letter case.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/apd/records.hpp"

namespace apdkit::apd {

constexpr std::string_view captured_xml_name = "captured.xml";
constexpr std::string_view images_folder = "images";
constexpr std::string_view segment_suffix = ".seg";

std::string segment_name(uint32_t segment);                        // "00000001.seg" for the first, which is 0
std::string image_name(FileNumber number, std::string_view path);  // "images/0004_libc.so.6"

// captured.xml: the description for people to read. Readers take theirs from the catalogue.
std::string captured_xml(const Description& description, const std::vector<CounterInfo>& counters);

// The format version that a captured.xml declares; nothing if it is not one of ours.
std::optional<uint64_t> captured_xml_version(const std::string& path);

}  // namespace apdkit::apd
