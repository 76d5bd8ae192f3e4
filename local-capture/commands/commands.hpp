// What gatord can be asked to do. Each throws Error.
#pragma once

#include "base/error.hpp"
#include "cpu-db/database/database.hpp"
#include "local-capture/options/settings.hpp"

namespace apdkit::recorder {

ExitStatus record(const Settings& settings, cpudb::Database& database, const std::string& command_line);
ExitStatus probe(const Settings& settings, const cpudb::Database& database);
ExitStatus print(const Settings& settings, const cpudb::Database& database);

}  // namespace apdkit::recorder
