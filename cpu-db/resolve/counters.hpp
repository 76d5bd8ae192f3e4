// Resolving one counter, once it is known which event is meant. resolve() decides which are.
#pragma once

#include <optional>

#include "cpu-db/resolve/resolve.hpp"

namespace apdkit::cpudb {

ResolvedCounter refused(const CounterRequest& request, Event event, std::string status, std::string remedy);

// The core's event with this code, or one that stands for a code that the database does not list.
Event event_or_raw(const Database& database, const Core& core, uint64_t code);

// Whether the PMU of a probed cluster has said that it lacks this event.
bool is_unimplemented(const ProbedCluster& cluster, const Event& event);

ResolvedCounter core_counter(const Database& database, const CounterRequest& request, const ProbedCluster& cluster,
                             int32_t cluster_index, Event event);

ResolvedCounter system_counter(const CounterRequest& request, Event event);

// A counter that needs no entry in the database: PMU/TERMS/, SYSTEM:TRACEPOINT, or a slot of a PMU that is no core's.
std::optional<Event> spelled_out_event(const Database& database, const CounterRequest& request);

}  // namespace apdkit::cpudb
