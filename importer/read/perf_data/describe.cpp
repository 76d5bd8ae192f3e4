#include "importer/read/perf_data/describe.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "cpu-db/database/built_in_database.hpp"
#include "importer/read/kernel/event_names.hpp"

namespace apdkit::importer::perf_data {
namespace {

bool is_core_pmu(std::string_view name) {
  for (const std::string_view prefix : {"armv6", "armv7", "armv8", "armv9", "cpu_"}) {
    if (lower(name).starts_with(prefix)) return true;
  }
  return name == "cpu";
}

bool is_generic(const KernelEvent& event) {
  return event.attr.type == PERF_TYPE_HARDWARE || event.attr.type == PERF_TYPE_HW_CACHE;
}

// On a machine with several kinds of core, a generic event names its PMU in the top half of its config.
uint32_t pmu_type_of(const KernelEvent& event) {
  const auto named = static_cast<uint32_t>(event.attr.config >> 32);
  return is_generic(event) && named != 0 ? named : event.attr.type;
}

// For files from before perf recorded which threads it followed.
bool asked_for_all_cpus(const std::vector<std::string>& command) {
  for (const std::string& word : command) {
    if (word == "--") break;
    if (word == "--all-cpus" || word.starts_with("-C") || word.starts_with("--cpu")) return true;
    const bool flags = word.starts_with('-') && word.find_first_not_of("adgqsvRT", 1) == std::string::npos;
    if (flags && word.contains('a')) return true;
  }
  return false;
}

class Describer {
 public:
  explicit Describer(Header& header) : header_(header) {
    std::ranges::copy_if(header.pmus, std::back_inserter(core_pmus_), is_core_pmu, &Pmu::name);
    std::ranges::sort(core_pmus_, {}, &Pmu::type);
    if (core_pmus_.size() > max_clusters) core_pmus_.resize(max_clusters);
  }

  Described run() && {
    describe_target();
    describe_clusters();
    settle_uses();
    // A tracepoint is the default weight only if nothing else samples.
    for (const bool tracepoints : {false, true}) {
      for (KernelEvent& event : header_.events.all()) {
        if ((event.attr.type == PERF_TYPE_TRACEPOINT) == tracepoints) add_counter(event);
      }
    }
    note_limits();
    return std::move(result_);
  }

 private:
  static constexpr size_t max_clusters = 16;

  void describe_target() {
    Description& description = result_.description;
    description.recorder = trim(cat("perf ", header_.perf_version));
    description.host_name = header_.host_name;
    description.kernel_release = header_.kernel_release;
    description.machine = header_.machine;
    description.command_line = join(header_.command, " ");
    description.system_wide = header_.all_threads.value_or(asked_for_all_cpus(header_.command));
  }

  void describe_clusters() {
    std::vector<Cluster>& clusters = result_.description.clusters;
    if (core_pmus_.size() <= 1) {
      if (header_.cpus != 0 || !core_pmus_.empty() || !header_.machine.empty()) clusters.push_back(only_cluster());
    } else {
      for (const Pmu& pmu : core_pmus_) clusters.push_back(cluster_of_core(database_.core_by_pmu(pmu.name), pmu.name));
      place_cpus();
    }
    for (size_t index = 0; index < core_pmus_.size(); ++index) {
      clusters[index].slots = header_.slots_by_pmu[core_pmus_[index].name];
    }
  }

  Cluster only_cluster() const {
    const bool is_arm64 = arch_of_machine(header_.machine) == Arch::aarch64;
    const auto midr = static_cast<uint32_t>(is_arm64 ? parse_integer<uint64_t>(header_.cpu_id, 16).value_or(0) : 0);
    const cpudb::Core* core = midr == 0 ? nullptr : database_.core_by_midr(midr);
    if (core == nullptr && !core_pmus_.empty()) core = database_.core_by_pmu(core_pmus_.front().name);
    Cluster cluster = cluster_of_core(core, header_.cpu_name.empty() ? header_.machine : header_.cpu_name);
    cluster.midr = midr;
    for (uint32_t cpu = 0; cpu < header_.cpus; ++cpu) cluster.cpus.push_back(static_cast<Cpu>(cpu));
    return cluster;
  }

  // A PMU's events were opened on its own CPUs.
  void place_cpus() {
    std::set<std::pair<int32_t, Cpu>> places;
    for (const auto& [id, opened] : header_.events.ids()) places.emplace(cluster_of(*opened.event), opened.cpu);
    for (const auto& [cluster, cpu] : places) {
      if (cluster != no_cluster && cpu != no_cpu) {
        result_.description.clusters[static_cast<size_t>(cluster)].cpus.push_back(cpu);
      }
    }
  }

  int32_t cluster_of(const KernelEvent& event) const {
    const auto pmu = std::ranges::find(core_pmus_, pmu_type_of(event), &Pmu::type);
    if (pmu != core_pmus_.end()) return static_cast<int32_t>(pmu - core_pmus_.begin());
    const bool of_a_core = is_generic(event) || event.attr.type == PERF_TYPE_RAW;
    return of_a_core && result_.description.clusters.size() == 1 ? 0 : no_cluster;
  }

  // The members of a group that its leader samples, as with {cycles,instructions}:S, have no period of their own.
  void settle_uses() {
    for (KernelEvent& event : header_.events.all()) {
      event.in_profile = event.samples();
      event.counted_by_reads = event.layout.has(PERF_SAMPLE_READ) && !event.is_dummy();
      event.at_switch_out = event.is(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES) && event.fixed_period() == 1;
      if (event.in_profile && event.has_stacks()) result_.description.call_stacks = true;
    }
  }

  std::string typed_name(const KernelEvent& event) const {
    const auto tracepoint = header_.tracepoint_names.find(event.attr.config);
    if (event.attr.type == PERF_TYPE_TRACEPOINT && tracepoint != header_.tracepoint_names.end()) {
      return tracepoint->second;
    }
    const auto typed = header_.event_names.find(&event);
    if (typed != header_.event_names.end() && !typed->second.empty()) return typed->second;
    if (event.attr.type == PERF_TYPE_RAW) return cat('r', hex(event.attr.config).substr(2));
    return cat("event_", event.attr.type, '_', hex(event.attr.config));
  }

  CounterInfo identify(const KernelEvent& event) const {
    if (event.in_profile && event.is_clock()) return timer_counter();
    const int32_t cluster = cluster_of(event);
    if (auto known = known_counter(database_, event, result_.description, cluster)) return *known;
    return {.name = typed_name(event), .title = typed_name(event), .cluster = cluster};
  }

  // Counters of one name would be added up, which is right only across clusters.
  void make_name_unique(CounterInfo& info) {
    const std::string name = info.name;
    if (names_.emplace(name, info.cluster).second) return;
    if (info.mode != CpuMode::all) info.name = cat(name, info.mode == CpuMode::user ? ":u" : ":k");
    if (!names_.emplace(info.name, info.cluster).second) info.name = cat(name, '#', info.id + 1);
  }

  void add_counter(KernelEvent& event) {
    if (!event.in_profile && !event.counted_by_reads) return;
    CounterInfo info = identify(event);
    info.id = static_cast<CounterId>(result_.counters.size());
    take_use(event, info);
    if (event.counted_by_reads && !event.is_clock()) info.note = "what was counted after the last sample is missing";
    if (event.attr.freq != 0 && !event.layout.has(PERF_SAMPLE_PERIOD) && !event.counted_by_reads && !event.is_clock()) {
      info.status = "its samples do not say how many events each stands for";
      info.remedy = "Record without --no-period.";
    }
    make_name_unique(info);
    event.counter = info.id;
    if (result_.counters.empty()) result_.description.sample_rate_hz = event.sample_rate_hz();
    result_.counters.push_back(std::move(info));
  }

  // The ways in which perf can be told to record less than the whole.
  void note_limits() {
    const auto any_event = [&](const auto& has) {
      return std::ranges::any_of(header_.events.all(),
                                 [&](const KernelEvent& one) { return one.in_profile && has(one); });
    };
    const auto note = [&](std::string text, std::string remedy) {
      result_.notices.push_back({false, std::move(text), std::move(remedy)});
    };
    if (any_event([](const KernelEvent& event) { return !event.layout.has(PERF_SAMPLE_TIME); })) {
      note("perf recorded no times, so the duration, the timeline and filters by time mean nothing.",
           "Record again with -T.");
    }
    if (any_event([](const KernelEvent& event) { return event.attr.write_backward != 0; })) {
      note("perf wrote over its older records, so this may be only the end of the run.", "Record without --overwrite.");
    }
    if (!result_.description.system_wide &&
        any_event([](const KernelEvent& event) { return event.attr.inherit == 0; })) {
      note("perf did not follow new threads and processes, as with -i, -t or a group's :S.", "");
    }
    std::set<Cpu> cpus;
    for (const auto& [id, opened] : header_.events.ids()) {
      if (opened.event->in_profile && opened.cpu != no_cpu) cpus.insert(opened.cpu);
    }
    if (!cpus.empty() && cpus.size() < header_.cpus) {
      note(cat("perf watched only CPU ", join(cpus, ", "), ". A thread's time on others reads as time off the CPU."),
           "");
    }
  }

  Header& header_;
  const cpudb::Database& database_ = cpudb::built_in_database();
  std::vector<Pmu> core_pmus_;
  std::set<std::pair<std::string, int32_t>> names_;
  Described result_;
};

}  // namespace

Described describe(Header& header) { return Describer(header).run(); }

std::string_view machine_by_mapping(const Mapping& mapping, bool of_kernel) {
  const std::string& path = mapping.file.path;
  if (of_kernel) {
    if (!path.starts_with("[kernel.kallsyms]") || mapping.file_offset <= UINT32_MAX) return {};
    return mapping.file_offset >= 0xffffffff'80000000 ? "x86_64" : "aarch64";
  }
  static constexpr std::pair<std::string_view, std::string_view> signs[] = {
      {"[vsyscall]", "x86_64"}, {"x86_64", "x86_64"}, {"x86-64", "x86_64"},
      {"aarch64", "aarch64"},   {"[vectors]", "arm"}, {"[sigpage]", "arm"},
      {"gnueabi", "arm"},       {"armhf", "arm"},     {"i386-linux", "i686"},
  };
  if (!path.starts_with('[') && !base_name(path).starts_with("ld-"))
    return {};  // a cross compiler's path would mislead
  const auto* const sign = std::ranges::find_if(signs, [&](const auto& each) { return path.contains(each.first); });
  return sign == std::end(signs) ? std::string_view{} : sign->second;
}

}  // namespace apdkit::importer::perf_data
