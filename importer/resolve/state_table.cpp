#include "importer/resolve/state_table.hpp"

#include <algorithm>
#include <tuple>

namespace apdkit::importer {

void StateTable::keep(StateSpan span, TimeNs end_ns) {
  span.end_ns = end_ns;
  if (end_ns > span.begin_ns) spans_.push_back(span);
}

void StateTable::vacate(Cpu cpu, TimeNs time_ns) {
  if (const auto node = running_.extract(cpu)) {
    cpu_of_running_.erase(node.mapped().thread);
    keep(node.mapped(), time_ns);
  }
}

void StateTable::close(ThreadIndex thread, TimeNs time_ns) {
  if (const auto found = cpu_of_running_.find(thread); found != cpu_of_running_.end()) vacate(found->second, time_ns);
  if (const auto node = waiting_.extract(thread)) keep(node.mapped(), time_ns);
}

void StateTable::add(const StateChange& change, ThreadIndex thread) {
  StateSpan span{.begin_ns = change.time_ns, .thread = thread, .cpu = change.cpu, .state = change.state};
  const Cpu place = change.cpu != no_cpu ? change.cpu : no_cpu - 1 - static_cast<Cpu>(thread);
  const auto occupant = running_.find(place);
  const bool runs_there = occupant != running_.end() && occupant->second.thread == thread;
  const bool idle = change.task.tid == 0;
  if (change.state == ThreadState::running) {
    if (runs_there) return;
    vacate(place, change.time_ns);
    running_[place] = span;
    if (idle) return;
    const auto wait = waiting_.find(thread);
    if (wait != waiting_.end() && wait->second.cpu == no_cpu) wait->second.cpu = change.cpu;  // a wake-up names none
    close(thread, change.time_ns);
    cpu_of_running_[thread] = place;
    next_wait_stack_.erase(thread);
    return;
  }
  if (idle) {
    if (runs_there) vacate(place, change.time_ns);
    return;
  }
  const bool woken = change.state == ThreadState::runnable && change.cpu == no_cpu && !runs_there;
  if (woken && cpu_of_running_.contains(thread)) return;  // before it had left the CPU
  if (const auto wait = waiting_.find(thread); wait != waiting_.end() && wait->second.state == change.state) return;
  close(thread, change.time_ns);
  if (const auto node = next_wait_stack_.extract(thread)) span.stack = node.mapped();
  waiting_[thread] = span;
}

void StateTable::set_blocked_stack(ThreadIndex thread, uint32_t stack) {
  if (const auto wait = waiting_.find(thread); wait != waiting_.end()) {
    wait->second.stack = stack;
  } else {
    next_wait_stack_[thread] = stack;
  }
}

void StateTable::end_thread(ThreadIndex thread, TimeNs time_ns) {
  close(thread, time_ns);
  next_wait_stack_.erase(thread);
}

void StateTable::forget_all(TimeNs time_ns) {
  for (const auto& [cpu, span] : std::exchange(running_, {})) keep(span, time_ns);
  for (const auto& [thread, span] : std::exchange(waiting_, {})) keep(span, time_ns);
  cpu_of_running_.clear();
}

void StateTable::add(const CpuState& change) {
  // A core runs unwatched while it goes and while it comes, so a thread that waits may have had its turn there.
  std::erase_if(waiting_, [&](const auto& entry) {
    const StateSpan& span = entry.second;
    const bool unsure = span.state == ThreadState::runnable && (span.cpu == no_cpu || span.cpu == change.cpu);
    if (unsure) keep(span, change.time_ns);
    return unsure;
  });
  if (!change.online) {
    offline_since_ns_.try_emplace(change.cpu, change.time_ns);
    const auto occupant = running_.find(change.cpu);
    if (occupant != running_.end() && occupant->second.begin_ns <= change.time_ns) vacate(change.cpu, change.time_ns);
  } else if (const auto node = offline_since_ns_.extract(change.cpu)) {
    offline_.push_back({node.mapped(), change.time_ns, change.cpu});
  }
}

void StateTable::finish(Profile& profile, const Column<StackIndex>& blocked_stacks) && {
  forget_all(profile.ending.end_ns);
  for (const auto& [cpu, since_ns] : offline_since_ns_) offline_.push_back({since_ns, profile.ending.end_ns, cpu});
  for (StateSpan& span : spans_) {
    if (span.stack != no_index) span.stack = blocked_stacks[span.stack];
  }
  const auto order = [](const StateSpan& span) { return std::tuple(span.end_ns, span.thread, span.cpu); };
  // Spans close in order of time, but for those that close together, which come in a hash table's order.
  std::ranges::sort(spans_, {}, order);
  profile.states = std::move(spans_);
  profile.offline = std::move(offline_);
}

}  // namespace apdkit::importer
