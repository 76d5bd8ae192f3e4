#include "local-capture/plan/plan_text.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace apdkit::recorder {
namespace {

std::string event_text(const Plan& plan, const PlannedEvent& event) {
  switch (event.role) {
    case Role::run_time: return "run-time";
    case Role::tasks: return "tasks";
    case Role::switch_sides: return "switch-records";
    case Role::wakeup: return "sched_wakeup";
    case Role::occupant: return "occupant";
    case Role::blocked_stack: return "blocked-stacks";
    default: break;
  }
  const perf_event_attr& attr = event.attr;
  const std::string read = (attr.sample_type & PERF_SAMPLE_READ) != 0 ? "/read" : "";
  if (event.role == Role::switch_read) return "switches" + read;
  if (event.role == Role::switch_trace) return "sched_switch" + read;
  return cat(std::ranges::find(plan.counters, event.sample_event, &CounterInfo::id)->name, "=", attr.type, ":",
             hex(attr.config), attr.exclude_kernel != 0 ? "/u" : "",
             attr.sample_period != 0 ? cat("/", attr.sample_period) : "", read);
}

}  // namespace

std::vector<std::string> plan_lines(const Plan& plan) {
  std::vector<std::string> lines{cat("rings of ", size_text(plan.ring_bytes[0]), ", ", size_text(plan.ring_bytes[1]),
                                     " and ", size_text(plan.ring_bytes[2]), " on each CPU; stack copies of ",
                                     size_text(plan.stack_bytes))};
  for (const PlannedGroup& group : plan.groups) {
    std::string& line =
        lines.emplace_back(cat("cpu ", group.cpu, group.of_program ? ", inherited" : "",
                               group.per_thread ? ", per thread" : "", group.multiplexed ? ", multiplexed" : "", ":"));
    for (const PlannedEvent& event : group.events) line += " " + event_text(plan, event);
  }
  return lines;
}

}  // namespace apdkit::recorder
