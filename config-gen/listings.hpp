// The answers to --list-* and --search.
#pragma once

#include "config-gen/table.hpp"
#include "config-gen/target.hpp"

namespace apdkit::configgen {

std::vector<Table> listing(const cpudb::Database& database, const Target& target, const Options& options);

std::string_view kind_name(cpudb::CounterSource source);

}  // namespace apdkit::configgen
