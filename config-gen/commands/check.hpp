// --check: what existing files would record, and what is wrong with them.
#pragma once

#include "base/error.hpp"
#include "config-gen/choose/target.hpp"

namespace apdkit::configgen {

// Fails for a file that gatord would refuse, and for a name that no core has.
ExitStatus check_files(cpudb::Database& database, const Options& options);

}  // namespace apdkit::configgen
