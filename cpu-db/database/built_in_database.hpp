#pragma once

#include "cpu-db/database/database.hpp"

namespace apdkit::cpudb {

// The database with no additions. It unpacks its parts as they are asked for, so each thread has its own.
inline const Database& built_in_database() {
  static thread_local const Database database;
  return database;
}

}  // namespace apdkit::cpudb
