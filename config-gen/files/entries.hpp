// From chosen counters to the entries of configuration.xml, under the names that a release of Arm's gatord knows.
#pragma once

#include "config-gen/choose/choice.hpp"

namespace apdkit::configgen {

// Drops the members of presets that this release has no counter for. Throws Error for any other that it lacks.
void keep_what_release_has(Counters& counters, int release);

// With no release, the file is for apdkit's gatord and for Arm's 7 to 9, which pass over the counters they lack.
// `builtin` is the database as gatord has it, without the user's additions.
xml::Configuration configuration_of(const cpudb::Database& database, const cpudb::Database& builtin,
                                    const Target& target, const Counters& counters, std::optional<int> release);

}  // namespace apdkit::configgen
