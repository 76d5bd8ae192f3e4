#pragma once

#include "cpu-db/database/database.hpp"
#include "importer/read/apc/xml_files.hpp"

namespace apdkit::importer::apc {

// The target, from the summary and, if gatord lived to write it, captured.xml.
Description describe(const Frames& frames, const std::optional<Captured>& captured, const cpudb::Database& database);

}  // namespace apdkit::importer::apc
