#include "importer/read/kernel/translator.hpp"

#include <algorithm>
#include <utility>

namespace apdkit::importer {
namespace {

constexpr uint16_t misc_filtered_by_bpf = 1U << 15;  // on PERF_RECORD_LOST_SAMPLES, from perf 6.4

std::string_view unused_kind(uint32_t type) {
  switch (type) {
    case PERF_RECORD_READ: return "final counts of threads";
    case PERF_RECORD_AUX:
    case PERF_RECORD_ITRACE_START: return "hardware trace";
    case PERF_RECORD_NAMESPACES:
    case PERF_RECORD_CGROUP: return "namespaces and cgroups";
    case PERF_RECORD_BPF_EVENT:
    case PERF_RECORD_TEXT_POKE: return "changes to the kernel's code";
    default: return "perf records of other kinds";
  }
}

}  // namespace

Translator::Translator(const EventTable& events, const Description& description, Owner& owner, RecordSink& sink)
    : events_(events),
      owner_(owner),
      sink_(sink),
      system_wide_(description.system_wide),
      // For one program the tracepoint fires only as its threads leave, and never as they return.
      switches_traced_(system_wide_ &&
                       std::ranges::any_of(
                           events.all(), [](const KernelEvent& event) { return event.opened && event.sched_switch; })),
      converter_(arch_of_machine(description.machine), 0) {}

void Translator::translate(perf::Record record, TimeNs time_ns, Cpu cpu) {
  const EventTable::Opened opened = events_.of(record);
  now_ns_ = time_ns;
  cpu_ = cpu == no_cpu ? opened.cpu : cpu;
  if (opened.event == nullptr) {
    count_one(record.is_sample() ? LossKind::samples : LossKind::records, "their event is not described");
  } else if (record.is_sample()) {
    take_sample(record, *opened.event);
  } else {
    take_side_record(record, *opened.event);
  }
}

void Translator::take_sample(perf::Record record, const KernelEvent& event) {
  if (!perf::decode_sample(event.layout, record, raw_)) {
    return count_one(LossKind::samples, "the samples are damaged");
  }
  Sample& sample = converter_.convert(event.layout, raw_);
  sample.time_ns = now_ns_;
  if (sample.cpu == no_cpu) sample.cpu = cpu_;
  if (!event.layout.has(PERF_SAMPLE_PERIOD)) sample.period = event.implied_period();
  last_sample_ns_[sample.cpu + 1] = now_ns_;

  counts_.clear();
  if (raw_.read.size() != 0) take_reads(event, sample);
  if (event.in_profile && event.counter) {
    sample.event = *event.counter;
    note_value({sample.event, 1});
    sample.counts = counts_;
    deliver_with_stack(sample);
  } else {
    if (!counts_.empty()) sink_.add(Counts{now_ns_, sample.counted_ns, sample.cpu, sample.task, counts_});
    if (event.counter && !event.counted_by_reads) take_own_count(event, sample);
  }
  if (event.sched_switch || event.sched_wakeup || event.at_switch_out) take_scheduling(event, sample);
}

void Translator::take_reads(const KernelEvent& event, Sample& sample) {
  const bool has_ids = (event.layout.read_format & PERF_FORMAT_ID) != 0;
  // A thread's event also counts as enabled while the thread runs on other CPUs, so its times show no multiplexing.
  const bool times_show_multiplexing = system_wide_;
  for (size_t index = 0; index < raw_.read.size(); ++index) {
    const perf::ReadValues::Value value = raw_.read[index];
    const KernelEvent* member = has_ids ? events_.by_id(value.id).event : index == 0 ? &event : nullptr;
    if (member == nullptr || !member->counter || !member->counted_by_reads) continue;

    const bool per_thread = member->attr.inherit != 0 && !system_wide_;
    Total& total = totals_[{has_ids ? value.id : raw_.origin.id, per_thread ? sample.task.tid : no_pid}];
    const Count count = total.running.advance(*member->counter, value.total, raw_.read, times_show_multiplexing);
    note_value(count);
    sample.counted_ns = now_ns_ - std::exchange(total.read_at_ns, now_ns_);
    if (member == &event && event.totals_its_periods()) {
      sample.period = static_cast<uint64_t>(count.value);
    } else {
      counts_.push_back(count);
    }
  }
}

void Translator::take_own_count(const KernelEvent& event, const Sample& sample) {
  Count count{*event.counter, static_cast<int64_t>(sample.period)};
  Counts counts{now_ns_, 0, sample.cpu, sample.task, {&count, 1}};
  if (event.value_field) {
    const auto value = static_cast<uint64_t>(event.value_field->integer(raw_.raw).value_or(0));
    count.value = static_cast<int64_t>(value * event.value_factor);
    counts.task = {};
    counts.cpu = event.cpu_field ? perf::cpu_or_none(event.cpu_field->integer(raw_.raw).value_or(no_cpu)) : no_cpu;
  } else if (sample.period > 1) {  // the events of a period happened since the sample before
    const Pid tid = system_wide_ ? no_pid : sample.task.tid;
    const auto [total, is_first] = totals_.try_emplace({raw_.origin.id, tid});
    counts.counted_ns = is_first ? 0 : now_ns_ - total->second.read_at_ns;
    total->second.read_at_ns = now_ns_;
  }
  note_value(count);
  sink_.add(counts);
}

void Translator::note_value(const Count& count) {
  if (count.counter >= counted_.size()) counted_.resize(count.counter + 1);
  counted_[count.counter] = count.value != 0 || counted_[count.counter].value_or(false);
}

void Translator::deliver_with_stack(const Sample& sample) {
  if (sample.in_kernel) kernel_addresses_.add(sample.ip);
  for (const uint64_t address : sample.kernel_chain) kernel_addresses_.add(address);
  sink_.add(sample);
}

// The scheduler's records name the threads that started before the capture and that /proc did not list.
void Translator::name_thread(Task task, std::string_view name) {
  if (task.tid > 0 && !name.empty() && named_tids_.insert(task.tid).second) sink_.add(ThreadName{now_ns_, task, name});
}

void Translator::take_scheduling(const KernelEvent& event, Sample& sample) {
  if (event.sched_wakeup && system_wide_) {
    if (const auto woken = event.sched_wakeup->decode(sample, raw_.raw)) sink_.add(*woken);
  }
  const auto change = event.sched_switch ? event.sched_switch->decode(sample, raw_.raw) : std::nullopt;
  const bool waits = change ? change->leaving.state != ThreadState::runnable && !change->exited : event.at_switch_out;
  if (waits && event.has_stacks() && sample.task.tid > 0) {
    sample.blocked = true;
    sample.counts = {};
    deliver_with_stack(sample);
  }
  if (!change || !switches_traced_) return;
  name_thread(change->leaving.task, change->leaving_name);
  name_thread(change->entering.task, change->entering_name);
  sink_.add(change->leaving);
  sink_.add(change->entering);
}

void Translator::take_side_record(perf::Record record, const KernelEvent& event) {
  if (record.type() == PERF_RECORD_KSYMBOL) return take_kernel_symbol(record);
  if (record.type() == PERF_RECORD_LOST_SAMPLES && (record.misc() & misc_filtered_by_bpf) != 0) return;

  if (event.layout.has(PERF_SAMPLE_CPU)) {
    cpu_ = perf::part_trailer(event.layout, record).value_or(perf::Parted{}).origin.cpu;
  }
  perf::SideRecord decoded = perf::decode_side_record(event.layout, record, 0);
  std::visit([&](auto& side) { take(side, {record, event}); }, decoded);
}

void Translator::deliver(auto& timed) {
  timed.time_ns = now_ns_;
  sink_.add(timed);
}

void Translator::take(perf::UnusedRecord, From from) { count_one(LossKind::skipped, unused_kind(from.record.type())); }
void Translator::take(perf::DamagedRecord, From) { count_one(LossKind::records, "the records are damaged"); }
void Translator::take(perf::DataMapping, From) { count_one(LossKind::skipped, "mappings of data"); }
void Translator::take(perf::KernelMapping& kernel, From) { owner_.take_kernel_mapping(kernel.mapping); }
void Translator::take(Exit& exit, From) { deliver(exit); }

void Translator::take(Mapping& mapping, From from) {
  owner_.complete(mapping, perf::inode_generation(from.record));
  deliver(mapping);
}

void Translator::take(ThreadName& name, From from) {
  if (switches_traced_) named_tids_.insert(name.task.tid);
  deliver(name);
  // Recording often begins at the exec, when the thread is on a CPU already.
  if (name.exec && from.event.attr.context_switch != 0 && !switches_traced_) {
    sink_.add(StateChange{now_ns_, cpu_, name.task, ThreadState::running});
  }
}

void Translator::take(Fork& fork, From) {
  // perf makes one up, with no time, for each thread that it finds running; a name and mappings follow.
  if (fork.time_ns != 0) deliver(fork);
}

void Translator::take(perf::Switch& side, From) {
  side.change.cpu = cpu_;
  if (!switches_traced_ && side.change.task.tid != no_pid) deliver(side.change);
}

void Translator::take(perf::Throttle& throttle, From from) {
  throttle.time_ns = now_ns_;
  if (const auto loss = throttled_.apply(throttle, from.event.sample_rate_hz())) sink_.add(*loss);
}

void Translator::take(perf::Lost& lost, From) {
  // From 6.1, perf ends with each event's total, in a record with no time. The kernel has reported most of it before.
  if (!lost.ring_full && lost.time_ns == 0) {
    lost_in_summary_ += lost.count;
    return;
  }
  if (lost.ring_full) lost_in_records_ += lost.count;
  lost.time_ns = now_ns_;
  lost.cpu = cpu_;
  sink_.add(lost.loss(last_sample_ns_[lost.cpu + 1]));
}

void Translator::take_kernel_symbol(perf::Record record) {
  ByteReader fields(record.body());
  KernelSymbol symbol{.address = fields.fixed<uint64_t>(), .size = fields.fixed<uint32_t>()};
  symbol.module = fields.fixed<uint16_t>() == PERF_RECORD_KSYMBOL_TYPE_BPF ? "bpf" : "";
  const bool removed = (fields.fixed<uint16_t>() & PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER) != 0;
  symbol.name = fields.c_string();
  if (!fields.failed() && !removed && symbol.size != 0) sink_.add(symbol);
}

void Translator::finish() {
  if (lost_in_summary_ > lost_in_records_) {
    sink_.add(Loss{now_ns_, now_ns_, no_cpu, LossKind::samples, lost_in_summary_ - lost_in_records_,
                   "the kernel's buffer was full, at some time before"});
  }
  tally_.flush(sink_);
}

}  // namespace apdkit::importer
