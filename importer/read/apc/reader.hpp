// Reads the local captures of Arm's gatord 6 to 9.
#pragma once

#include <functional>
#include <string>

#include "formats/stream/sink.hpp"

namespace apdkit::importer::apc {

constexpr std::string_view first_data_file = "0000000000";

// Throws Error for a capture of Arm's kernel module, and for one of which nothing can be read.
void read(const std::string& folder, RecordSink& sink, const std::function<void(double)>& progress);

}  // namespace apdkit::importer::apc
