// Reads an .apd capture: a folder, or the saved stream of `gatord -o -`. docs/apd-format.md has the format.
#pragma once

#include <functional>
#include <string>

#include "formats/stream/sink.hpp"

namespace apdkit::apd {

// Whether `path` is a folder with our captured.xml or segments, or a file with one of our chunks in it. A stream may
// begin with any amount of console noise, so a file is searched to its end: try formats with a fixed start first.
bool is_apd(const std::string& path);

// Delivers every intact record. Damage becomes Loss and Notice records; a capture with no readable chunk, or of a
// newer format, throws Error. `progress`, if set, is called now and then with the share read, from 0 to 1.
void read(const std::string& path, RecordSink& sink, const std::function<void(double)>& progress);

}  // namespace apdkit::apd
