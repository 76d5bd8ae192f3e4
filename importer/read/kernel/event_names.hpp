// What a perf event counts, in the names that the rest of apdkit uses.
#pragma once

#include "cpu-db/database/database.hpp"
#include "importer/read/kernel/event_table.hpp"

namespace apdkit::importer {

// A cluster, as yet without CPUs, of a core that may be null.
Cluster cluster_of_core(const cpudb::Core* core, std::string_view name_if_unknown);

// The sampling timer, as gatord names it.
CounterInfo timer_counter();

// By the event's type and config alone. `cluster` is the one whose PMU counts it, where that is a core's PMU.
// Nothing if the database does not know it. The id, kind and mode are left to the caller.
std::optional<CounterInfo> known_counter(const cpudb::Database& database, const KernelEvent& event,
                                         const Description& description, int32_t cluster);

// Gives a counter the kind, mode and period that its event has, once the event's part in the capture is settled.
void take_use(const KernelEvent& event, CounterInfo& info);

}  // namespace apdkit::importer
