#include "tests/recorder/fake_capture.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text.hpp"

namespace apdkit::test {

FakeCapture::FakeCapture(FakeKernel& kernel, const std::string& names, const recorder::Wishes& wishes)
    : kernel_(kernel) {
  static const cpudb::Database database;
  std::vector<cpudb::CounterRequest> requests = cpudb::parse_counter_list(names);
  for (cpudb::CounterRequest& request : requests) {
    const std::vector<std::string_view> parts = split(request.counter, '@');
    if (parts.size() > 1) request = {std::string(parts[0]), {}, parse_integer<uint64_t>(parts[1]).value_or(0)};
  }
  kernel.add_process(program.pid, "launcher");
  recorder::CounterChoice choice = recorder::choose_counters(kernel, database, requests, {});
  CounterIds ids;
  source = recorder::open_perf_source(kernel, choice.board, wishes, choice.of_perf, {program.pid}, ids);
  for (const CounterInfo& info : source->counters()) add(info);
  notices = source->notices();
  notices.insert(notices.end(), choice.notices.begin(), choice.notices.end());
  source->prepare(*this);
  start_ns_ = kernel.now_ns();
  source->start({start_ns_}, *this);
}

void FakeCapture::run(Cpu cpu, TimeNs duration_ns) {
  constexpr TimeNs slice_ns = 5 * millisecond_ns;
  for (; duration_ns > 0; duration_ns -= slice_ns) {
    kernel_.run(cpu, std::min(slice_ns, duration_ns));
    collect();
  }
}

void FakeCapture::collect() { source->collect(kernel_.now_ns() - start_ns_, *this); }
void FakeCapture::stop() { source->stop(kernel_.now_ns() - start_ns_, *this); }

const CounterInfo& FakeCapture::counter(std::string_view name, CpuMode mode, int32_t cluster) const {
  for (const auto& [id, info] : counters) {
    if (info.name == name && info.mode == mode && (info.cluster == cluster || info.cluster == no_cluster)) return info;
  }
  throw std::runtime_error(cat("no counter ", name, " in\n", plan()));
}

bool FakeCapture::has_counter(std::string_view name, CpuMode mode) const {
  return std::ranges::any_of(counters,
                             [&](const auto& one) { return one.second.name == name && one.second.mode == mode; });
}

Count FakeCapture::total(const CounterInfo& counter, std::optional<Pid> tid) const {
  Count total{counter.id};
  for (const auto& [key, sum] : sums) {
    if (key != std::pair(counter.id, tid.value_or(key.second))) continue;
    total = {counter.id, total.value + sum.value, total.enabled_ns + sum.enabled_ns, total.running_ns + sum.running_ns};
  }
  return total;
}

bool FakeCapture::says(std::string_view words, bool shortfall) const {
  return std::ranges::any_of(notices, [&](const Notice& notice) {
    return notice.shortfall == shortfall && (notice.text + notice.remedy).contains(words);
  });
}

std::string FakeCapture::plan() const { return join(source->explain(), "\n"); }

void FakeCapture::tell(TimeNs time_ns, const std::string& line) {
  note_order(time_ns);
  if (!line.empty() && (story.empty() || story.back() != line)) story.push_back(line);
}

void FakeCapture::add(const ThreadName& name) { tell(name.time_ns, cat("name ", name.task.tid, " ", name.name)); }
void FakeCapture::add(const Fork& fork) { tell(fork.time_ns, cat("fork ", fork.task.tid)); }
void FakeCapture::add(const Exit& exit) {
  tell(exit.time_ns, "");
  exits.push_back(exit);
}
void FakeCapture::add(const Mapping& mapping) {
  tell(mapping.time_ns, cat("map ", mapping.pid, " ", mapping.file.path));
}
void FakeCapture::add(const MappingsLost& lost) { tell(lost.time_ns, "lost maps"); }

void FakeCapture::add(const Sample& sample) {
  tell(sample.time_ns, cat(sample.blocked ? "blocked " : "samples ", sample.task.tid));
  add(Counts{.task = sample.task, .counts = sample.counts});
  if (!sample.counts.empty()) counted_in_samples += sample.counts[0].value;
  const auto is_own = [&](uint8_t byte) { return byte == sample.task.tid; };
  whole_stack_copies +=
      sample.user != nullptr && !sample.user->stack.empty() && std::ranges::all_of(sample.user->stack, is_own);
  user_chains += !sample.user_chain.empty();
  samples.push_back({sample.time_ns, sample.cpu, sample.task, sample.event, sample.period});
}

void FakeCapture::add(const Counts& counts) {
  for (const Count& count : counts.counts) {
    Count& sum = sums[{count.counter, counts.task.tid}];
    sum = {count.counter, sum.value + count.value, sum.enabled_ns + count.enabled_ns,
           sum.running_ns + count.running_ns};
  }
}

void FakeCapture::add(const StateChange& change) {
  tell(change.time_ns, "");
  states.push_back(change);
}

}  // namespace apdkit::test
