#include "local-capture/output/records/process_table.hpp"

#include <algorithm>

namespace apdkit::recorder {

void ProcessTable::start_chunk(uint32_t segment, uint32_t sequence) {
  segment_ = segment;
  sequence_ = sequence;
  last_space_ = nullptr;
}

ProcessTable::Process& ProcessTable::process_of(Pid pid) {
  last_space_ = nullptr;
  const auto [found, is_new] = processes_.try_emplace(pid);
  if (is_new) found->second.stated_segment = segment_;
  return found->second;
}

// Tells a reader which chunk it must have seen to know this process's mappings.
ProcessTable::Process& ProcessTable::introduce_process(Pid pid) {
  Process& process = process_of(pid);
  if (std::exchange(process.introduced_in, sequence_) != sequence_ && process.changed_in < sequence_) {
    encoder_.add(apd::ProcessHistory{pid, process.changed_in});
  }
  return process;
}

// For a change after which no earlier mapping matters.
void ProcessTable::start_afresh(Pid pid) {
  Process& process = process_of(pid);
  process.changed_in = process.introduced_in = sequence_;
  process.stated_segment = segment_;
  process.restate_in = never;
  process.not_before = 0;
  restate_soon(process);
}

// In the very next chunk, so that the loss of this one costs no later name; then at growing intervals.
void ProcessTable::restate_soon(Process& process) const {
  process.restate_in = std::min(process.restate_in, std::max(sequence_ + 1, process.not_before));
  process.interval = 1;
}

void ProcessTable::restate(Pid pid, Process& process) {
  constexpr uint32_t longest_interval = 32;
  constexpr size_t records_a_chunk = 256;  // the most that a huge process may cost, on average
  const std::span<const CodeRegion> regions = spaces_.of(pid).regions();
  for (const Pid tid : process.tids) introduce({pid, tid});
  for (const CodeRegion& region : regions) {
    if (encoder_.payload().size() > apd::max_payload_bytes / 2) break;
    encoder_.add(apd::KnownMapping<const FileKey&>{files_.region_of(pid, region)});
  }
  process.stated_segment = segment_;
  process.not_before = sequence_ + 1 + (regions.size() + process.tids.size()) / records_a_chunk;
  process.restate_in = std::max(sequence_ + process.interval, process.not_before);
  process.interval = std::min(2 * process.interval, longest_interval);
}

bool ProcessTable::has_threads(Pid pid) const {
  const auto found = processes_.find(pid);
  return found != processes_.end() && !found->second.tids.empty();
}

void ProcessTable::introduce(Task task) {
  const auto found = threads_.find(task.tid);
  if (found == threads_.end() || std::exchange(found->second.introduced_in, sequence_) == sequence_) return;
  encoder_.add(apd::KnownThread{{found->second.pid, task.tid}, found->second.name});
}

const AddressSpace& ProcessTable::introduce_with_mappings(Task task) {
  if (last_space_ != nullptr && task == last_sampled_) return *last_space_;
  introduce(task);
  if (processes_.contains(task.pid)) {
    Process& process = introduce_process(task.pid);
    if (process.stated_segment != segment_ || process.restate_in <= sequence_) restate(task.pid, process);
  }
  last_sampled_ = task;
  return *(last_space_ = &spaces_.of(task.pid));
}

void ProcessTable::name_thread(Task task, std::string_view name) {
  threads_[task.tid] = {task.pid, std::string(name), sequence_};
  process_of(task.pid).tids.insert(task.tid);
}

void ProcessTable::add(const ThreadName& name) {
  encoder_.add(name);
  spaces_.apply(name);
  if (name.exec) {
    for (const Pid tid : std::exchange(process_of(name.task.pid).tids, {})) threads_.erase(tid);
    start_afresh(name.task.pid);
  }
  name_thread(name.task, name.name);
}

void ProcessTable::add(const Fork& fork) {
  introduce(fork.parent);
  if (fork.task.pid != fork.parent.pid) {
    if (processes_.contains(fork.parent.pid)) introduce_process(fork.parent.pid);
    process_of(fork.task.pid) = {};
    start_afresh(fork.task.pid);
    // A reader may lack the parent's mappings, so the child's are stated with its first sample, unless it has left
    // them.
    process_of(fork.task.pid).restate_in = sequence_;
  } else {
    restate_soon(process_of(fork.task.pid));
  }
  encoder_.add(fork);
  spaces_.apply(fork);
  const auto parent = threads_.find(fork.parent.tid);
  if (parent != threads_.end()) {
    name_thread(fork.task, std::string(parent->second.name));
  } else {
    threads_.erase(fork.task.tid);
    process_of(fork.task.pid).tids.insert(fork.task.tid);
  }
}

void ProcessTable::add(const Exit& exit) {
  encoder_.add(exit);
  spaces_.apply(exit);
  threads_.erase(exit.task.tid);
  Process& process = process_of(exit.task.pid);
  process.tids.erase(exit.task.tid);
  if (process.tids.empty() && spaces_.of(exit.task.pid).regions().empty()) processes_.erase(exit.task.pid);
}

void ProcessTable::add(const Mapping& mapping) {
  if (files_.sweep_is_due()) sweep_files();
  Process& process = introduce_process(mapping.pid);
  process.changed_in = sequence_;
  restate_soon(process);
  const CodeRegion region{mapping.start, mapping.start + mapping.length, mapping.file_offset, files_.add(mapping)};
  spaces_.map(mapping.pid, region);
  encoder_.add(apd::NewMapping<const FileKey&>{mapping.time_ns, files_.region_of(mapping.pid, region)});
}

void ProcessTable::add(const MappingsLost& lost) {
  encoder_.add(lost);
  spaces_.forget(lost.pid);
  if (lost.pid != no_pid) return start_afresh(lost.pid);
  for (const auto& [pid, process] : processes_) start_afresh(pid);
}

void ProcessTable::sweep_files() {
  for (const auto& [pid, process] : processes_) {
    for (const CodeRegion& region : spaces_.of(pid).regions()) files_.keep(region);
  }
  files_.sweep();
}

}  // namespace apdkit::recorder
