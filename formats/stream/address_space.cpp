#include "formats/stream/address_space.hpp"

namespace apdkit {

void AddressSpace::map(const CodeRegion& region) {
  const auto first = std::ranges::upper_bound(regions_, region.start, {}, &CodeRegion::end);
  const auto last = std::ranges::lower_bound(first, regions_.end(), region.end, {}, &CodeRegion::start);
  std::vector<CodeRegion> pieces;
  if (first != last && first->start < region.start) {
    pieces.push_back({first->start, region.start, first->file_offset, first->file});
  }
  pieces.push_back(region);
  if (first != last && last[-1].end > region.end) {
    pieces.push_back({region.end, last[-1].end, last[-1].file_offset_of(region.end), last[-1].file});
  }
  regions_.insert(regions_.erase(first, last), pieces.begin(), pieces.end());
}

const AddressSpace& AddressSpaces::of(Pid pid) const {
  static const AddressSpace empty;
  const auto found = processes_.find(pid);
  return found != processes_.end() && found->second.space ? *found->second.space : empty;
}

void AddressSpaces::map(Pid pid, const CodeRegion& region) {
  if (region.end <= region.start) return;
  const AddressSpace& current = of(pid);
  if (const CodeRegion* known = current.find(region.start); known != nullptr && *known == region) return;
  std::shared_ptr<AddressSpace>& space = processes_[pid].space;
  if (space.use_count() != 1) space = std::make_shared<AddressSpace>(current);
  space->map(region);
  space->version_ = ++last_version_;
}

void AddressSpaces::forget(Pid pid) {
  if (pid == no_pid) {
    for (auto& [each, process] : processes_) process.space.reset();
  } else if (const auto found = processes_.find(pid); found != processes_.end()) {
    found->second.space.reset();
  }
}

void AddressSpaces::apply(const ThreadName& name) {
  Process& process = processes_[name.task.pid];
  if (name.exec) process = {};
  process.tids.insert(name.task.tid);
}

void AddressSpaces::apply(const Fork& fork) {
  Process& process = processes_[fork.task.pid];
  if (fork.task.pid != fork.parent.pid) {
    const auto parent = processes_.find(fork.parent.pid);
    process = {parent == processes_.end() ? nullptr : parent->second.space};
  } else {
    process.tids.insert(fork.parent.tid);
  }
  process.tids.insert(fork.task.tid);
}

void AddressSpaces::apply(const Exit& exit) {
  const auto found = processes_.find(exit.task.pid);
  if (found == processes_.end()) return;
  std::unordered_set<Pid>& tids = found->second.tids;
  const bool known = tids.erase(exit.task.tid) != 0 || exit.task.tid == exit.task.pid;
  if (known && tids.empty()) processes_.erase(found);
}

}  // namespace apdkit
