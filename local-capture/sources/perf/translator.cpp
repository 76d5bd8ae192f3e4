#include "local-capture/sources/perf/translator.hpp"

#include <algorithm>
#include <cmath>

namespace apdkit::recorder {
namespace {

// No event of ours asks for build ids, but the kernel leaves their flag set when another profiler's does.
perf::SideRecord decode_own_record(perf::Record record) {
  if (record.type() != PERF_RECORD_MMAP2 || (record.misc() & PERF_RECORD_MISC_MMAP_BUILD_ID) == 0) {
    return perf::decode_side_record(common_layout, record, 0);
  }
  std::vector<uint8_t> mended(record.bytes.begin(), record.bytes.end());
  put_fixed<uint16_t>(&mended[offsetof(perf_event_header, misc)], record.misc() & ~PERF_RECORD_MISC_MMAP_BUILD_ID);
  return perf::decode_side_record(common_layout, {mended}, 0);
}

}  // namespace

Translator::Translator(const Board& board, OpenPlan& open, FollowedTasks& followed, ThreadStates& states,
                       CounterReader& counters, RecordSink& sink)
    : perf_(board.perf),
      open_(open),
      followed_(followed),
      states_(states),
      counters_(counters),
      sink_(sink),
      takes_samples_(std::ranges::any_of(open.plan().counters,
                                         [](const CounterInfo& counter) { return counter.sample_period != 0; })),
      held_(sink),
      converter_(arch_of_machine(board.identity.machine), 0),
      cpus_(open.cpus().size()) {
  if (open.plan().states && open.plan().rate_hz != 0) skipped_.emplace(open.plan().rate_hz, cpus_.size());
}

void Translator::take(const Arrival& arrival, perf::Record record) {
  at_ = arrival;
  const PlannedEvent* const event = open_.writer(perf::peek_id(common_layout, record));
  if (record.is_sample() && event != nullptr) {
    if (at_.kind == RingKind::samples) cpus_[at_.cpu].use_at_sample = states_.use_until(at_.cpu, at_.time_ns);
    take_sample(*event, record);
  } else if (record.is_sample()) {
    sink_.add(Loss{at_.time_ns, at_.time_ns, at_.cpu,
                   at_.kind == RingKind::samples ? LossKind::samples : LossKind::records, 1,
                   "the kernel gave them another event's id"});
  } else if (event != nullptr || record.type() == PERF_RECORD_LOST) {
    perf::SideRecord side = decode_own_record(record);
    std::visit([this](auto& decoded) { take_side(decoded); }, side);
  }
}

void Translator::take_sample(const PlannedEvent& event, perf::Record record) {
  perf::RawSample raw;
  if (!perf::decode_sample(perf::layout_of(event.attr), record, raw)) {
    sink_.add(Loss{at_.time_ns, at_.time_ns, at_.cpu, LossKind::samples, 1, "the kernel's record was damaged"});
    return;
  }
  if (event.role == Role::blocked_stack) return take_blocked_stack(event, record, raw);
  if (event.role == Role::switch_trace) return take_sched_switch(raw);
  if (event.role == Role::wakeup) {
    if (const auto woken = perf_.sched->wakeups.decode({.time_ns = at_.time_ns}, raw.raw)) states_.apply(*woken);
    return;
  }
  // Within a switch the thread's numbers change before or after its records, so only user mode proves who runs.
  const bool proves = raw.cpu_mode == PERF_RECORD_MISC_USER || states_.current(at_.cpu).tid == no_pid ||
                      raw.origin.task.tid == states_.current(at_.cpu).tid || raw.origin.task.tid == no_pid;
  const Task task = proves ? states_.seen_running(at_.time_ns, at_.cpu, raw.origin.task) : raw.origin.task;
  if (event.role == Role::occupant) return;
  // If the thread blocks after all, the switch record that follows says so.
  if (event.role == Role::switch_read) return take_reading(at_.cpu, at_.time_ns, task, raw.read, perf_.preempt_flag);
  const Deltas deltas = thread_deltas(at_.cpu, at_.time_ns, task, raw.read);
  emit_sample(event, raw, task, deltas.counts.empty() ? deltas : held_.join(at_.cpu, task.tid, deltas));
}

void Translator::take_sched_switch(const perf::RawSample& raw) {
  const Sample where{.time_ns = at_.time_ns, .cpu = at_.cpu, .task = raw.origin.task};
  std::optional<perf::SchedSwitch> change = perf_.sched->switches.decode(where, raw.raw);
  if (!change) return;
  Task& leaving = change->leaving.task;
  if (const Task current = states_.current(at_.cpu); current.tid == leaving.tid && leaving.pid == no_pid) {
    leaving = current;
  }
  take_reading(at_.cpu, at_.time_ns, leaving, raw.read, change->leaving.state == ThreadState::runnable);
  cpus_[at_.cpu].thread_blocked = !change->exited && change->leaving.state != ThreadState::runnable;
  if (!change->exited) states_.apply(change->leaving);
  states_.apply(change->entering);
}

// The sample comes after sched_switch, but before a switch record.
void Translator::take_blocked_stack(const PlannedEvent& event, perf::Record record, const perf::RawSample& raw) {
  CpuMemory& cpu = cpus_[at_.cpu];
  if (raw.origin.task.tid <= 0 || !followed_.wants(raw.origin.task)) return;
  if (!perf_.sched) {
    cpu.leaving_sample.assign(record.bytes.begin(), record.bytes.end());
    cpu.leaving_event = &event;
  } else if (std::exchange(cpu.thread_blocked, false)) {
    emit_sample(event, raw, raw.origin.task, {});
  }
}

void Translator::emit_sample(const PlannedEvent& event, const perf::RawSample& raw, Task task, Deltas deltas) {
  if (!followed_.wants(task)) return;
  Sample& sample = converter_.convert(perf::layout_of(event.attr), raw);
  sample.time_ns = at_.time_ns;
  sample.cpu = at_.cpu;
  sample.task = task;
  sample.event = event.sample_event;
  sample.blocked = event.role == Role::blocked_stack;
  sample.period = sample.blocked ? 0 : event.attr.sample_period;
  sample.counts = deltas.counts;
  sample.counted_ns = deltas.counted_ns;
  sink_.add(sample);
  // A timer that leaves out the kernel has no samples while the thread is there.
  if (skipped_ && event.role == Role::sample && !event.counter && !event.attr.exclude_kernel) {
    skipped_->sampled(at_.cpu, at_.time_ns, states_.current_since_ns(at_.cpu));
  }
}

Deltas Translator::thread_deltas(Cpu cpu, TimeNs time_ns, Task task, const perf::ReadValues& values) {
  if (values.size() == 0) return {};
  const Deltas deltas = counters_.advance(cpu, time_ns, task, values);
  if (!std::exchange(cpus_[cpu].switches_lost, false) || followed_.sifts()) return deltas;
  if (!deltas.counts.empty()) sink_.add(Counts{time_ns, deltas.counted_ns, cpu, {}, deltas.counts});
  return {};
}

void Translator::take_reading(Cpu cpu, TimeNs time_ns, Task task, const perf::ReadValues& values, bool preempted) {
  const Deltas deltas = thread_deltas(cpu, time_ns, task, values);
  if (deltas.counts.empty() || !followed_.wants(task)) return;
  const Counts counts{time_ns, deltas.counted_ns, cpu, task, deltas.counts};
  if (preempted && task.tid > 0 && takes_samples_) return held_.hold(counts);
  held_.release(task.tid);
  sink_.add(counts);
}

void Translator::distrust_mappings(TimeNs time_ns) {
  sink_.add(MappingsLost{time_ns});
  hidden_.mappings_lost();
  need_to_restate_ = true;
}

void Translator::take_side(Mapping& mapping) {
  mapping.time_ns = at_.time_ns;
  hidden_.mapped(mapping.pid);
  if (followed_.wants_process(mapping.pid)) sink_.add(mapping);
}

void Translator::take_side(ThreadName& name) {
  name.time_ns = at_.time_ns;
  const bool starts_program = followed_.starts_program(name);
  if (!followed_.wants(name.task)) return;
  sink_.add(name);
  if (!name.exec && !starts_program) return;
  if (!open_.plan().whole_cpus) hidden_.exec(name.task.pid, name.name);
  states_.exec(at_.time_ns, at_.cpu, name.task);
}

void Translator::take_side(Fork& fork) {
  fork.time_ns = at_.time_ns;
  followed_.apply(fork);
  if (followed_.wants(fork.task)) sink_.add(fork);
  states_.apply(fork);
}

void Translator::take_side(Exit& exit) {
  exit.time_ns = at_.time_ns;
  hidden_.exited(exit.task.tid);
  states_.apply(exit, at_.cpu);
}

void Translator::take_side(perf::Switch& side) {
  StateChange& change = side.change;
  change.time_ns = at_.time_ns;
  change.cpu = at_.cpu;
  const bool blocks = change.state == ThreadState::off_cpu;
  if (blocks) held_.release(change.task.tid);
  if (blocks && perf_.preempt_flag) change.state = ThreadState::asleep;
  states_.apply(change);

  CpuMemory& cpu = cpus_[at_.cpu];
  const PlannedEvent* const event = std::exchange(cpu.leaving_event, nullptr);
  perf::RawSample raw;
  if (event != nullptr && blocks && perf::decode_sample(perf::layout_of(event->attr), {cpu.leaving_sample}, raw) &&
      raw.origin.task == change.task) {
    emit_sample(*event, raw, change.task, {});
  }
}

// A CPU's events sample every program. The timer's lost samples are shared out by who ran meanwhile; other
// samples do not come evenly in time, so any of them may have been the program's.
uint64_t Translator::programs_share(uint64_t lost_samples) {
  const CpuUse now = states_.use_until(at_.cpu, at_.time_ns);
  const CpuUse before = std::exchange(cpus_[at_.cpu].use_at_sample, now);
  const auto wanted = static_cast<double>(now.wanted_ns - before.wanted_ns);
  const auto others = static_cast<double>(now.others_ns - before.others_ns);
  if (others == 0 || !open_.plan().states) return lost_samples;
  if (open_.plan().samples_on_events && wanted > 0) return lost_samples;
  return static_cast<uint64_t>(std::llround(static_cast<double>(lost_samples) * wanted / (wanted + others)));
}

void Translator::take_side(perf::Lost& lost) {
  lost.time_ns = at_.time_ns;
  lost.cpu = at_.cpu;
  Loss loss = lost.loss(at_.previous_ns);
  if (at_.kind == RingKind::samples) {
    loss.count = programs_share(loss.count);
    if (loss.count != 0) sink_.add(loss);
    if (skipped_) skipped_->lost(at_.cpu);
    return;
  }
  if (at_.kind == RingKind::switches) skipped_.reset();
  loss.kind = LossKind::records;
  sink_.add(loss);
  if (at_.kind == RingKind::tasks) distrust_mappings(at_.time_ns);
  if (!open_.plan().whole_cpus) return;
  if (at_.kind == RingKind::switches) {
    cpus_[at_.cpu].switches_lost = true;
    states_.forget(at_.cpu, at_.time_ns);
  }
  if (followed_.sifts()) counters_.mark_estimated(at_.cpu, "Records that tell the program from others were lost.");
}

void Translator::take_side(perf::Throttle& throttle) {
  throttle.time_ns = at_.time_ns;
  throttle.cpu = at_.cpu;
  const PlannedEvent* const event = open_.writer(throttle.id);
  if (event != nullptr && event->role == Role::occupant) return;
  if (skipped_) skipped_->lost(at_.cpu);
  const bool of_counter = event != nullptr && event->role == Role::sample && event->counter;
  if (const auto loss = throttled_.apply(throttle, of_counter ? 0 : open_.plan().rate_hz)) sink_.add(*loss);
  if (event != nullptr && event->counter) {
    counters_.mark_estimated(at_.cpu, "The kernel stopped it for a while, because samples came too fast.");
  }
}

}  // namespace apdkit::recorder
