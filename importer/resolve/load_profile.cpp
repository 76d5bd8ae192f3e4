#include "importer/resolve/load_profile.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "importer/resolve/counter_table.hpp"
#include "importer/resolve/naming.hpp"
#include "importer/resolve/note_table.hpp"
#include "importer/resolve/stack_resolver.hpp"
#include "importer/resolve/state_table.hpp"
#include "importer/resolve/thread_table.hpp"
#include "importer/resolve/timing.hpp"

namespace apdkit::importer {
namespace {

// Thirty years: far enough from the limit of TimeNs that sums and differences of times cannot overflow.
constexpr TimeNs latest_ns = 1'000'000'000 * second_ns;

TimeNs valid_time(TimeNs time_ns) { return std::clamp<TimeNs>(time_ns, 0, latest_ns); }
Cpu valid_cpu(Cpu cpu) { return cpu >= 0 && cpu < max_cpus ? cpu : no_cpu; }

// Readers deliver what the capture says, so this is where its times and CPUs are brought into range.
template <class Record>
Record in_range(Record record) {
  record.time_ns = valid_time(record.time_ns);
  if constexpr (requires { record.cpu; }) record.cpu = valid_cpu(record.cpu);
  return record;
}

Description printable_description(Description description) {
  for (std::string* text : {&description.recorder, &description.title, &description.host_name, &description.board_model,
                            &description.kernel_release, &description.machine, &description.command_line}) {
    *text = printable(*text);
  }
  for (Cluster& cluster : description.clusters) {
    cluster.name = printable(cluster.name);
    cluster.core = printable(cluster.core);
    std::erase_if(cluster.cpus, [](Cpu cpu) { return valid_cpu(cpu) == no_cpu; });
  }
  for (auto& [name, value] : description.facts) std::tie(name, value) = std::pair(printable(name), printable(value));
  return description;
}

struct ContextKey {
  uint64_t operator()(const SampleContext& context) const {
    return uint64_t{context.thread} << 32 ^ context.event << 16 ^ static_cast<uint32_t>(context.cpu) << 3 ^
           context.in_kernel << 2 ^ context.whole << 1 ^ context.guessed;
  }
};

// Hands each record to the table that it belongs to.
class ProfileBuilder final : public RecordSink {
 public:
  explicit ProfileBuilder(const ResolveOptions& options) : files_(options.symbol_folders) {}

  void add(const Description& description) override {
    profile_.description = printable_description(description);
    files_.finder().set_machine(arch_of_machine(description.machine));
  }
  void add(const CounterInfo& info) override { counters_.define(info); }
  void add(const Mapping& mapping) override { stacks().add(mapping); }
  void add(const MappingsLost& lost) override { stacks().spaces().forget(lost.pid); }
  void add(const StoredImage& image) override { files_.add(image); }
  void add(const KernelImage& image) override { names_.add(image); }
  void add(const JitMap& map) override { names_.generated[map.pid].add_perf_map(map.text); }
  void add(const CpuState& change) override { states_.add(in_range(change)); }
  void add(const ClockPair& clocks) override { profile_.clocks.push_back(in_range(clocks)); }

  void add(const KernelSymbol& symbol) override {
    names_.kernel_symbols.add({symbol.address, symbol.size, std::string(symbol.name), std::string(symbol.module)});
  }

  void add(const ThreadName& name) override {
    threads_.add(in_range(name));
    stacks().spaces().apply(name);
  }

  void add(const Fork& fork) override {
    threads_.add(in_range(fork));
    stacks().spaces().apply(fork);
  }

  void add(const Exit& exit) override {
    states_.end_thread(threads_.add(in_range(exit)), valid_time(exit.time_ns));
    stacks().spaces().apply(exit);
  }

  void add(const StateChange& unchecked) override {
    const StateChange change = in_range(unchecked);
    const ThreadIndex thread = threads_.at(change.task, change.time_ns);
    // A thread leaves the CPU once more after its exit record, and never wakes.
    if (threads_.exit_ns(thread) <= change.time_ns && change.state != ThreadState::running) {
      states_.end_thread(thread, change.time_ns);
    } else {
      states_.add(change, thread);
    }
  }

  void add(const Counts& unchecked) override {
    const Counts counts = in_range(unchecked);
    last_data_ns_ = std::max(last_data_ns_, counts.time_ns);
    counters_.add(counts, counts.task == Task{} ? no_index : threads_.at(counts.task, counts.time_ns));
  }

  void add(const Annotation& unchecked) override {
    const Annotation annotation = in_range(unchecked);
    notes_.add(annotation, threads_.at(annotation.task, annotation.time_ns));
  }

  void add(const Sample& unchecked) override {
    const Sample sample = in_range(unchecked);
    last_data_ns_ = std::max(last_data_ns_, sample.time_ns);
    const ThreadIndex index = threads_.at(sample.task, sample.time_ns);
    const UnwoundStack& stack = stacks().add(sample, index);
    if (sample.blocked) {
      states_.set_blocked_stack(index, blocked_samples_++);
      counters_.add(Counts{sample.time_ns, sample.counted_ns, sample.cpu, sample.task, sample.counts}, index);
    } else {
      add_row(sample, index, stack);
    }
  }

  void add(const Loss& loss) override {
    const TimeNs begin_ns = valid_time(loss.begin_ns);
    profile_.quality.losses.push_back(
        {begin_ns, valid_time(loss.end_ns), valid_cpu(loss.cpu), loss.kind, loss.count, printable(loss.cause)});
    if (loss.kind == LossKind::records || loss.kind == LossKind::data) states_.forget_all(begin_ns);
    if (loss.kind == LossKind::data) notes_.forget_open(begin_ns);
  }

  void add(const Notice& notice) override {
    if (!notices_seen_.insert(notice.text).second) return;
    profile_.quality.notices.push_back({notice.shortfall, printable(notice.text), printable(notice.remedy)});
  }

  void add(const Ending& ending) override {
    profile_.ending = ending;
    profile_.ending.reason = printable(ending.reason);
  }

  Profile finish() && {
    Ending& ending = profile_.ending;
    ending.end_ns = std::max(valid_time(ending.end_ns), last_data_ns_);
    ending.begin_ns = std::min(valid_time(ending.begin_ns), ending.end_ns);
    Samples& samples = profile_.samples;
    samples.contexts.assign(contexts_.values().begin(), contexts_.values().end());
    if (!samples.counted_ns.empty()) samples.counted_ns.extend_to(samples.size());
    for (const auto& [cause, count] : cut_by_cause_) profile_.quality.cut_stacks_by_cause[std::string(cause)] = count;

    auto [resolved, sites] = std::move(stacks()).finish();
    stacks_.reset();  // the unwinder's tables make room for the symbols
    samples.stack = std::move(resolved.running);
    for (ThreadIndex index = 0; index < resolved.tree.deepest.size(); ++index) {
      threads_[index].deepest_stack_bytes = resolved.tree.deepest[index].bytes;
      threads_[index].deepest_stack = resolved.tree.deepest[index].stack;
    }
    profile_.stacks = name_stacks(std::move(resolved.tree), sites, files_, names_);
    for (const Notice& notice : files_.finder().notices()) add(notice);
    fold_idle_loop(profile_);
    std::move(states_).finish(profile_, resolved.blocked);
    std::move(counters_).finish(profile_, threads_);
    std::move(notes_).finish(profile_, threads_);
    std::move(threads_).finish(profile_);
    settle_times(profile_);
    return std::move(profile_);
  }

 private:
  // Made at first use, when the description has come.
  StackResolver& stacks() { return stacks_ ? *stacks_ : stacks_.emplace(files_, profile_.description); }

  void add_row(const Sample& sample, ThreadIndex thread, const UnwoundStack& stack) {
    Samples& samples = profile_.samples;
    const size_t row = samples.size();
    const bool has_stack = profile_.description.call_stacks;
    const bool whole = has_stack && stack.cut_because.empty();
    const CounterIndex event = counters_.add(sample, row, thread);
    samples.time_ns.push_back(sample.time_ns);
    samples.context.push_back(contexts_.intern({thread, sample.cpu, event, sample.in_kernel, whole, stack.guessed}));
    if (!sample.counts.empty()) {
      samples.counted_ns.extend_to(row);
      samples.counted_ns.push_back(std::clamp<TimeNs>(sample.counted_ns, 0, UINT32_MAX));
    }
    if (!has_stack) return;
    Quality& quality = profile_.quality;
    ++(whole ? quality.whole_stacks : quality.cut_stacks);
    quality.guessed_stacks += stack.guessed ? 1 : 0;
    if (!whole) ++cut_by_cause_[stack.cut_because];
  }

  Profile profile_;
  CodeFiles files_;
  RecordedNames names_;
  std::optional<StackResolver> stacks_;
  ThreadTable threads_;
  StateTable states_;
  CounterTable counters_;
  NoteTable notes_;
  Interner<SampleContext, ContextKey> contexts_;
  std::map<std::string_view, uint64_t> cut_by_cause_;
  std::set<std::string> notices_seen_;
  TimeNs last_data_ns_ = 0;
  uint32_t blocked_samples_ = 0;
};

}  // namespace

Profile load_profile(const std::function<void(RecordSink&)>& deliver, const ResolveOptions& options) {
  ProfileBuilder builder(options);
  deliver(builder);
  return std::move(builder).finish();
}

}  // namespace apdkit::importer
