#include "local-capture/output/records/standing_records.hpp"

namespace apdkit::recorder {
namespace {

constexpr size_t most_names = 8192;
constexpr size_t most_name_bytes = 256;

}  // namespace

void StandingRecords::note(const CpuState& state) {
  offline_.erase(state.cpu);
  if (!state.online) offline_[state.cpu] = state;
}

void StandingRecords::note(const Exit& exit) {
  const auto forget = [this](Task owner) {
    const auto [first, last] = names_of(owner);
    names_.erase(first, last);
  };
  forget(exit.task);
  if (exit.task.tid == exit.task.pid) forget({exit.task.pid, no_pid});
}

bool StandingRecords::note(const Annotation& annotation) {
  using enum AnnotationKind;
  const AnnotationKind kind = annotation.kind;
  const bool of_channel = kind == text || kind == channel_name || kind == group_name;
  if (!of_channel && kind != job_begin && kind != view_name && kind != track) return false;
  const Task owner{annotation.task.pid, of_channel ? annotation.task.tid : no_pid};
  restate_names(owner, annotation);
  return kind != text && kind != job_begin && keep_name(owner, annotation);
}

void StandingRecords::start_segment() {
  if (clocks_) encoder_.add(*clocks_);
  for (const auto& [cpu, state] : offline_) encoder_.add(state);
  // No exit is seen of a program that annotates without being profiled.
  if (names_.size() == most_names) std::erase_if(names_, [](const auto& entry) { return !entry.second.stated; });
  for (auto& [key, name] : names_) name.stated = false;
}

auto StandingRecords::names_of(Task owner) -> std::pair<Names::iterator, Names::iterator> {
  return {names_.lower_bound({owner.pid, owner.tid, {}, 0, 0}),
          names_.upper_bound({owner.pid, owner.tid, AnnotationKind{UINT8_MAX}, 0, 0})};
}

void StandingRecords::restate_names(Task owner, const Annotation& user) {
  for (auto [each, end] = names_of(owner); each != end && !std::exchange(each->second.stated, true); ++each) {
    const auto& [pid, tid, kind, view, id] = each->first;
    encoder_.add(Annotation{user.time_ns, user.task, kind, view, id, each->second.parent, {}, each->second.text});
  }
}

bool StandingRecords::keep_name(Task owner, const Annotation& name) {
  const Key key{owner.pid, owner.tid, name.kind, name.view, name.id};
  const auto known = names_.find(key);
  if (known != names_.end() && known->second.text == name.text && known->second.parent == name.parent) return false;
  names_.erase(key);
  if (names_.size() == most_names || name.text.size() > most_name_bytes) return false;
  names_[key] = {std::string(name.text), name.parent};
  return true;
}

}  // namespace apdkit::recorder
