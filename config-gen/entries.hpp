// From chosen counters to the entries of configuration.xml, under the names that a release of Arm's gatord knows.
#pragma once

#include "config-gen/choice.hpp"

namespace apdkit::configgen {

// With no release, the file is for apdkit's gatord and for Arm's 7 to 9, which pass over the counters they lack.
// With one, a counter that it lacks throws Error, unless it only came with a preset.
xml::Configuration configuration_of(const cpudb::Database& database, const Target& target, const Counters& counters,
                                    std::optional<int> release);

}  // namespace apdkit::configgen
