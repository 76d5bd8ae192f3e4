#include "local-capture/plan/plan.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "local-capture/plan/draft.hpp"
#include "local-capture/plan/ring_sizes.hpp"
#include "local-capture/plan/shortfalls.hpp"

namespace apdkit::recorder {
namespace {

constexpr uint32_t assumed_event_rate_hz = 2000;  // of samples that no timer paces, for sizing rings

void choose_rings(Draft& draft) {
  draft.plan.samples_on_events =
      draft.blocked_stacks() ||
      std::ranges::any_of(draft.counters, [](const Placed& counter) { return counter.info().sample_period != 0; });
  const uint32_t rate_hz = draft.plan.rate_hz + (draft.plan.samples_on_events ? assumed_event_rate_hz : 0);
  const bool wanted = draft.wishes.call_stacks && rate_hz != 0;
  const uint32_t wanted_bytes = wanted ? draft.wishes.stack_bytes.value_or(default_stack_bytes) : 0;
  const RingSizes sizes =
      size_rings(draft.board, draft.wishes, draft.limits, rate_hz, draft.perf.stack_copies ? wanted_bytes : 0);
  draft.plan.ring_bytes = sizes.bytes;
  draft.plan.stack_bytes = sizes.stack_bytes;
  if (sizes.stack_bytes == wanted_bytes) return;
  const Problem& problem = draft.plan.stack_problem = short_stacks_problem(draft.perf, sizes.cramped);
  draft.notice(
      {draft.wishes.stack_bytes || !draft.perf.stack_copies,
       cat("Call stacks end ",
           draft.perf.stack_copies ? cat("after ", size_text(sizes.stack_bytes)) : "at code without frame pointers",
           ": ", problem.cause, "."),
       problem.remedy});
}

}  // namespace

std::optional<RingKind> ring_of(Role role) {
  switch (role) {
    case Role::count:
    case Role::run_time: return std::nullopt;
    case Role::tasks: return RingKind::tasks;
    case Role::sample:
    case Role::blocked_stack: return RingKind::samples;
    default: return RingKind::switches;
  }
}

Plan make_plan(const Board& board, const Wishes& wishes, std::vector<PerfCounter> counters, const Limits& limits,
               CounterIds& ids) {
  const PerfAbilities& perf = board.perf;
  Draft draft{board, perf, wishes, limits, ids};
  draft.plan = {.whole_cpus = perf.whole_cpus,
                .states = perf.sched || perf.switch_records,
                .rate_hz = perf.refusal ? 0 : wishes.rate_hz,
                .notices = shortfalls(board, wishes)};
  for (PerfCounter& counter : counters) draft.counters.push_back({std::move(counter)});
  place_counters(draft);
  if (!perf.refusal) {
    choose_rings(draft);
    plan_groups(draft);
  }
  return std::move(draft.plan);
}

}  // namespace apdkit::recorder
