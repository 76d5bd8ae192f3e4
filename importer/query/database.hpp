#pragma once

#include "cpu-db/database.hpp"

namespace apdkit::importer {

// The built-in database, for counters' aliases and for metrics.
inline const cpudb::Database& cpu_database() {
  static const cpudb::Database database;
  return database;
}

}  // namespace apdkit::importer
