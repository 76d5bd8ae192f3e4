#pragma once

#include "cpu-db/database/database.hpp"

namespace apdkit::importer {

// The built-in database, unpacked once for the readers and the reports. For the main thread only.
inline const cpudb::Database& built_in_database() {
  static const cpudb::Database database;
  return database;
}

}  // namespace apdkit::importer
