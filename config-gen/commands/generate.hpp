// config-gen's main job: choose the counters, write the files, and say what to do next.
#pragma once

#include "config-gen/choose/target.hpp"

namespace apdkit::configgen {

void generate(const cpudb::Database& database, const Target& target, const Options& options);  // throws Error

}  // namespace apdkit::configgen
