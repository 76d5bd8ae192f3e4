// The answers to --list-* and --search.
#pragma once

#include "config-gen/choose/target.hpp"

namespace apdkit::configgen {

void look_up(const cpudb::Database& database, const Target& target, const Options& options);

}  // namespace apdkit::configgen
