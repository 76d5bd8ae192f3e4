#include "cpu-db/resolve/counters.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "cpu-db/database/names.hpp"
#include "cpu-db/resolve/file_pattern.hpp"
#include "cpu-db/resolve/slots.hpp"

namespace apdkit::cpudb {
namespace {

constexpr uint32_t perf_type_raw = 4;
constexpr uint64_t chain_code = 0x1e;

// The driver decides, not the core: a 32-bit kernel may run an ARMv8 core under its ARMv7 driver.
bool has_pmuv3_driver(const Core& core, const ProbedCluster& cluster) {
  const std::string driver = folded_name(cluster.pmu).starts_with("armv") ? folded_name(cluster.pmu) : core.arch;
  return !driver.starts_with("armv6") && !driver.starts_with("armv7") && !driver.starts_with("armv5");
}

// The kernel drops higher bits without a word, and so would count another event.
uint64_t highest_code(const Core& core, const ProbedCluster& cluster) {
  if (has_pmuv3_driver(core, cluster)) return 0xffff;
  return core.id == "krait" || core.id.starts_with("scorpion") ? 0xfffff : 0xff;
}

// Primes, so that samples do not fall in step with a loop. Each gives about a thousand samples a second when busy.
uint64_t period_for(const ResolvedCounter& counter) {
  const std::string& name = counter.event.mnemonic;
  const auto mentions = [&](std::string_view part) { return name.contains(part); };
  if (counter.source == CounterSource::software) return mentions("clock") ? 1000003 : 11;
  if (counter.source == CounterSource::tracepoint) return 11;
  constexpr std::string_view rare[] = {"refill", "mis", "walk", "exc_", "_wb"};
  return std::ranges::any_of(rare, mentions) ? 10007 : 1000003;
}

ResolvedCounter described(CounterSource source, const CounterRequest& request, std::string name, Event event) {
  ResolvedCounter counter{
      .source = source, .event = std::move(event), .if_present = request.if_present, .request = request};
  CounterInfo& info = counter.info;
  info.name = std::move(name);
  info.title = counter.event.title.empty() ? info.name : counter.event.title;
  info.description = counter.event.description;
  info.unit = counter.event.unit;
  info.scale = counter.event.multiplier;
  info.kind = counter.event.absolute ? CounterKind::absolute : CounterKind::delta;
  info.note = counter.event.note;
  info.of_board = source == CounterSource::file || source == CounterSource::other_pmu ||
                  (source == CounterSource::polled && !counter.event.mnemonic.starts_with("process_"));
  const bool can_sample = source == CounterSource::core_pmu || source == CounterSource::hardware ||
                          source == CounterSource::software || source == CounterSource::tracepoint;
  if (can_sample)
    info.sample_period = request.sample_period == suitable_period ? period_for(counter) : request.sample_period;
  return counter;
}

ResolvedCounter with_refusal(ResolvedCounter counter, std::string status, std::string remedy) {
  counter.source = CounterSource::none;
  counter.info.status = std::move(status);
  counter.info.remedy = std::move(remedy);
  return counter;
}

bool is_kernel_name(std::string_view name) {
  const auto fits = [](char letter) {
    return letter == '_' || letter == '-' || letter == '.' || !compact_name({&letter, 1}).empty();
  };
  return !name.empty() && name.front() != '.' && std::ranges::all_of(name, fits);
}

bool is_tracepoint_name(std::string_view name) {
  const std::vector<std::string_view> parts = split(name, '/');
  return parts.size() == 2 && is_kernel_name(parts[0]) && is_kernel_name(parts[1]);
}

// Arm's files give a tracepoint whose hits are counted the regex "^NAME: ". Any other picks a field, or some hits.
bool takes_every_hit(const Event& event) {
  return event.regex.empty() ||
         (!event.regex.contains('(') && compact_name(event.regex) == compact_name(base_name(event.tracepoint)));
}

CounterSource source_of(const Event& event) {
  if (!event.path.empty()) return CounterSource::file;
  if (!event.tracepoint.empty()) return CounterSource::tracepoint;
  if (!event.pmu.empty()) return CounterSource::other_pmu;
  if (event.source == "software" && event.code) return CounterSource::software;
  if (event.source == "polled") return CounterSource::polled;
  return event.source == "scheduler" ? CounterSource::scheduler : CounterSource::none;
}

}  // namespace

ResolvedCounter refused(const CounterRequest& request, Event event, std::string status, std::string remedy) {
  std::string name = event.mnemonic.empty() ? request.counter : event.mnemonic;
  return with_refusal(described(CounterSource::none, request, std::move(name), std::move(event)), std::move(status),
                      std::move(remedy));
}

Event event_or_raw(const Database& database, const Core& core, uint64_t code) {
  if (const Event* event = database.event_by_code(core, code)) return *event;
  return {.code = code,
          .mnemonic = raw_name(code),
          .title = "Event " + hex(code, 2),
          .note = cat("The database lists no event ", hex(code, 2), " for ", core.name,
                      "; if the core has none, it stays at 0.")};
}

bool is_unimplemented(const ProbedCluster& cluster, const Event& event) {
  // Only PMUv3's folder reflects the hardware, and only for the common events that every kernel has a name for.
  const bool reflects_hardware = cluster.pmu.starts_with("armv8") || cluster.pmu.starts_with("armv9");
  if (!reflects_hardware || cluster.events.empty() || event.code < 0x01U || event.code > 0x30U) return false;
  return event.mnemonic != "cpu_cycles" && std::ranges::find(cluster.events, *event.code) == cluster.events.end();
}

ResolvedCounter core_counter(const Database& database, const CounterRequest& request, const ProbedCluster& cluster,
                             int32_t cluster_index, Event event) {
  const Core& core = database.core_of(cluster);
  std::string name = event.mnemonic;
  ResolvedCounter counter = described(core.is_arm() ? CounterSource::core_pmu : CounterSource::hardware, request,
                                      std::move(name), std::move(event));
  counter.info.cluster = cluster_index;
  counter.cycle_counter = counter.event.mnemonic == "cpu_cycles";
  uint64_t& code = *counter.event.code;
  const bool listed = database.event_by_code(core, code) != nullptr;
  counter.info.unverified = !listed;
  if (!core.is_arm()) {
    const bool raw = !listed || parse_raw_code(counter.event.mnemonic);
    counter.perf_type = raw ? perf_type_raw : code >> 32;
    if (!raw) code &= UINT32_MAX;
  } else if (counter.cycle_counter) {
    code = has_pmuv3_driver(core, cluster) ? 0x11 : 0xff;
  } else if (code > highest_code(core, cluster)) {
    return with_refusal(counter,
                        cat("the PMU driver of ", core.name, " takes codes up to ", hex(highest_code(core, cluster)),
                            ", not ", hex(code)),
                        "choose an event from config-gen --list-counters");
  } else if (code == chain_code && has_pmuv3_driver(core, cluster)) {
    return with_refusal(counter, "0x1e only joins two counters, and counts nothing itself", "leave it out");
  }
  if (cluster.exists == false) {
    return with_refusal(counter, "the kernel offers no PMU for " + cluster.name,
                        "gatord --probe gives the cause and the remedy");
  }
  if (cluster.counts == false) {
    return with_refusal(counter, cat("the PMU of ", cluster.name, " is not counting"),
                        "gatord --probe gives the cause and the remedy");
  }
  if (is_unimplemented(cluster, counter.event)) {
    return with_refusal(counter, cat("the PMU of this ", cluster.name, " does not implement it"),
                        "config-gen --probe FILE --list-counters shows the events that it has");
  }
  return counter;
}

ResolvedCounter system_counter(const CounterRequest& request, Event event) {
  const CounterSource source = source_of(event);
  if (source == CounterSource::other_pmu && event.terms.empty()) event.terms = "config=" + hex(event.code.value_or(0));
  std::string name = recorded_name(event);
  ResolvedCounter counter = described(source, request, std::move(name), std::move(event));
  const Event& defined = counter.event;
  if (source == CounterSource::none) {
    return with_refusal(counter, "its definition names nothing that gatord can read",
                        "give its <event> a path, a tracepoint, or a pmu and terms");
  }
  if (source == CounterSource::tracepoint && !defined.argument.empty()) {
    return with_refusal(counter, cat("gatord counts a tracepoint's hits, not its field ", defined.argument),
                        "remove arg from its <event>");
  }
  if (source == CounterSource::tracepoint && !takes_every_hit(defined)) {
    return with_refusal(counter, "gatord counts a tracepoint's hits, not what a regex finds in them",
                        "remove regex from its <event>");
  }
  if (source == CounterSource::tracepoint && defined.absolute) {
    return with_refusal(counter, "gatord counts a tracepoint's hits, which are no level",
                        "remove class and units from its <event>, or read the level from a file with path");
  }
  if ((source == CounterSource::tracepoint && !is_tracepoint_name(defined.tracepoint)) ||
      (source == CounterSource::other_pmu && !is_kernel_name(defined.pmu))) {
    return with_refusal(
        counter, cat("'", defined.tracepoint, defined.pmu, "' is no name of the kernel's"),
        "write a tracepoint as sched/sched_switch, and a PMU as it is in /sys/bus/event_source/devices");
  }
  if (source == CounterSource::file && !defined.regex.empty()) {
    const FilePattern pattern(defined.regex);
    if (!pattern.problem().empty()) return with_refusal(counter, pattern.problem(), FilePattern::remedy);
    if (pattern.is_flag()) counter.info.kind = CounterKind::absolute;
  }
  return counter;
}

std::optional<Event> spelled_out_event(const Database& database, const CounterRequest& request) {
  const std::string& name = request.counter;
  if (const std::optional<Slot> slot = parse_slot(name)) {
    if (!request.event || folded_name(name).starts_with("arm_mali")) return std::nullopt;
    if (const Event* known = database.system_event_by_code(slot->prefix, *request.event)) return *known;
    const std::string pmu(slot->prefix);
    return Event{.counter_set = pmu,
                 .code = request.event,
                 .mnemonic = cat(folded_name(pmu), '_', raw_name(*request.event)),
                 .title = cat(pmu, " event ", hex(*request.event, 2)),
                 .pmu = pmu};
  }
  const std::vector<std::string_view> parts = split(name, '/');
  const bool has_terms = parts.size() == 2 && parts[1].contains('=');
  if ((has_terms || (parts.size() == 3 && parts[2].empty())) && !parts[1].empty()) {
    return Event{
        .mnemonic = cat(parts[0], '/', parts[1], '/'), .pmu = std::string(parts[0]), .terms = std::string(parts[1])};
  }
  std::string path = name;
  std::ranges::replace(path, ':', '/');
  if (!is_tracepoint_name(path)) return std::nullopt;
  const std::string_view last = base_name(path);
  return Event{.mnemonic = cat(path.substr(0, path.find('/')), ':', last),
               .description = "Hits of a kernel tracepoint",
               .tracepoint = path};
}

}  // namespace apdkit::cpudb
