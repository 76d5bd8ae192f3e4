#include "importer/read/apc/counters.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "cpu-db/resolve/resolve.hpp"
#include "importer/read/kernel/event_names.hpp"

namespace apdkit::importer::apc {
namespace {

// gatord numbers its own events down from the largest key, and the chosen counters up from 4.
bool is_gatords_own(Key key) { return key > 1 << 30; }

// gatord lists these, and leaves it to the host to work them out from the scheduler's records.
bool is_derived(std::string_view type) {
  return type.starts_with("Linux_cpu_wait_") || type.ends_with("_user") || type.ends_with("_system");
}

TimeNs valid_time_ns(int64_t time_ns) {
  return perf::capture_time_ns(static_cast<uint64_t>(std::max<int64_t>(time_ns, 0)), 0);
}

}  // namespace

Counters::Counters(Frames& frames, const std::optional<Captured>& captured, const std::string& folder,
                   const cpudb::Database& database, Description& description, CounterIds& ids)
    : frames_(frames),
      database_(database),
      description_(description),
      ids_(ids),
      catalogue_(folder + "/events.xml"),
      has_captured_(captured.has_value()) {
  if (captured) {
    for (const ChosenCounter& counter : captured->counters) chosen_[counter.key] = counter;
  }
  std::vector<std::pair<Key, KernelEvent*>> events;
  for (size_t index = 0; index < frames.event_keys.size(); ++index) {
    KernelEvent& event = frames.events.all()[index];
    settle_use(event, frames.event_keys[index]);
    if (event.opened) events.emplace_back(frames.event_keys[index], &event);
  }
  // The first counter that samples is the default weight.
  std::ranges::stable_sort(events, {},
                           [](const auto& each) { return std::pair(!each.second->in_profile, each.first); });
  for (const auto& [key, event] : events) add_event(*event, key);
  for (const auto& [key, chosen] : chosen_) {
    if (!by_key_.contains(key) && !is_derived(chosen.type)) define_key(key, identify(chosen));
  }
}

// Context switches and counters in frequency mode have samples too, which are no part of the profile.
void Counters::settle_use(KernelEvent& event, Key key) const {
  if (const perf::TraceFormat* format = format_of(event); format != nullptr && is_gatords_own(key)) {
    event.take_trace_format(*format);
  }
  if (is_gatords_own(key)) {
    event.in_profile = event.is_clock() && event.samples();
    event.at_switch_out = event.is(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CONTEXT_SWITCHES);
    return;
  }
  if (const auto chosen = chosen_.find(key); chosen != chosen_.end()) {
    event.in_profile = chosen->second.sample_period != 0 && event.samples();
  } else if (!has_captured_) {
    event.in_profile = event.fixed_period() > 1 && event.layout.has(PERF_SAMPLE_IP);
  }
  event.counted_by_reads = !event.samples() || event.layout.has(PERF_SAMPLE_READ);
}

const perf::TraceFormat* Counters::format_of(const KernelEvent& event) const {
  const auto found = std::ranges::find(frames_.trace_formats, event.attr.config, &perf::TraceFormat::id);
  return event.attr.type == PERF_TYPE_TRACEPOINT && found != frames_.trace_formats.end() ? &*found : nullptr;
}

int32_t Counters::cluster_of(const KernelEvent& event, const ChosenCounter* chosen) const {
  const uint32_t type = event.attr.type;
  const cpudb::Core* core = nullptr;
  bool of_a_core = type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE || type == PERF_TYPE_RAW;
  if (chosen != nullptr && !pmu_of_slot(chosen->type).empty()) core = database_.find_core(pmu_of_slot(chosen->type));
  if (frames_.summary) {
    for (const auto& [key, value] : frames_.summary->attributes) {
      const auto parts = split(key, '.');  // perf.devices.PMU.type
      if (parts.size() != 4 || parts[1] != "devices" || parse_integer<uint32_t>(value) != type) continue;
      if (core == nullptr) core = database_.core_by_pmu(parts[2]);
      of_a_core = of_a_core || lower(parts[2]).starts_with("armv");
    }
  }
  const auto& clusters = description_.clusters;
  const auto found = core == nullptr ? clusters.end() : std::ranges::find(clusters, core->id, &Cluster::core);
  if (found != clusters.end()) return static_cast<int32_t>(found - clusters.begin());
  return of_a_core && clusters.size() == 1 ? 0 : no_cluster;
}

CounterInfo Counters::identify(const ChosenCounter& chosen) {
  const bool is_slot = !pmu_of_slot(chosen.type).empty();
  const cpudb::CounterRequest request{.counter = chosen.type, .event = chosen.event};
  std::vector<cpudb::ProbedCluster> clusters;
  for (const Cluster& cluster : description_.clusters) clusters.push_back({cluster});
  for (const cpudb::ResolvedCounter& known : cpudb::resolve(database_, {&request, 1}, clusters).counters) {
    if (known.info.collected() && !known.info.name.empty()) return known.info;
  }

  CounterInfo info{.name = chosen.type, .title = chosen.type, .of_board = true};
  if (is_slot && chosen.event) info.name = cat(pmu_of_slot(chosen.type), ':', hex(*chosen.event));
  if (const xml::Event* entry = catalogue_.find(chosen)) {
    info.title = entry->title;
    info.description = entry->description;
    info.unit = entry->unit;
    info.scale = entry->multiplier;
    info.kind = entry->absolute ? CounterKind::absolute : CounterKind::delta;
  } else if (!is_slot) {
    info.kind = CounterKind::absolute;
    info.note = "events.xml does not describe it, so its values are shown as they are and not added up";
  }
  return info;
}

CounterInfo Counters::identify(const KernelEvent& event, const ChosenCounter* chosen) {
  if (event.in_profile && event.is_clock()) return timer_counter();
  const int32_t cluster = cluster_of(event, chosen);
  if (auto known = known_counter(database_, event, description_, cluster)) return *known;
  CounterInfo info;
  if (chosen != nullptr) {
    info = identify(*chosen);
  } else {
    const perf::TraceFormat* format = format_of(event);
    info.name = format != nullptr ? format->name : cat("event_", event.attr.type, '_', hex(event.attr.config));
    info.title = info.name;
  }
  info.cluster = cluster;
  info.of_board = info.of_board && cluster == no_cluster;
  return info;
}

void Counters::take_value_field(KernelEvent& event, const ChosenCounter* chosen, CounterInfo& info) {
  const perf::TraceFormat* format = format_of(event);
  if (format == nullptr || !event.layout.has(PERF_SAMPLE_RAW)) return;
  const bool is_frequency = format->name == "cpu_frequency";
  const xml::Event* entry = chosen == nullptr || is_frequency ? nullptr : catalogue_.find(*chosen);
  const perf::TraceField* field = format->field(is_frequency ? "state" : entry != nullptr ? entry->argument : "");
  if (field == nullptr || field->name.empty()) return;

  event.value_field = *field;
  event.counted_by_reads = false;
  info.kind = is_frequency || entry->absolute ? CounterKind::absolute : CounterKind::delta;
  info.of_board = true;
  if (const perf::TraceField* cpu = format->field("cpu_id"); is_frequency && cpu != nullptr) {
    event.cpu_field = *cpu;
    event.value_factor = 1000;  // the kernel's kHz
    info.unit = "Hz";
  }
}

void Counters::add_event(KernelEvent& event, Key key) {
  if (event.is_dummy() || (is_gatords_own(key) && !event.in_profile)) return;
  const auto found = chosen_.find(key);
  const ChosenCounter* chosen = found == chosen_.end() ? nullptr : &found->second;
  CounterInfo info = identify(event, chosen);
  take_use(event, info);
  take_value_field(event, chosen, info);
  if (event.in_profile && defined_.empty()) description_.sample_rate_hz = event.sample_rate_hz();
  if (event.in_profile && event.has_stacks()) description_.call_stacks = true;

  Defined& defined = define_key(key, std::move(info));
  defined.opened = true;
  defined.overflows = event.samples();
  event.counter = defined.info.id;
}

// gatord has a timer, a frequency and a count of switches for each cluster, where we have one counter for all.
// Two slots of one PMU that count the same event stay apart, or the event would count twice.
Counters::Defined& Counters::define_key(Key key, CounterInfo info) {
  const auto same = std::ranges::find_if(
      defined_, [&](const Defined& each) { return each.info.name == info.name && each.info.cluster == info.cluster; });
  const bool shared = same != defined_.end() && info.cluster == no_cluster && same->info.kind == info.kind;
  if (shared) return *(by_key_[key] = &*same);
  info.id = ids_.next();
  if (same != defined_.end()) info.name = cat(info.name, '#', info.id + 1);
  return *(by_key_[key] = &defined_.emplace_back(Defined{std::move(info)}));
}

void Counters::define(RecordSink& sink) const {
  for (const Defined& defined : defined_) sink.add(defined.info);
}

void Counters::deliver_value(Key key, Counts counts, int64_t value, RecordSink& sink) {
  if (!by_key_.contains(key)) {
    if (by_key_.size() >= 2 * EventTable::max_events) {
      return frames_.tally.add("there are too many counters", 0, 0, 1, LossKind::records);
    }
    const std::string name = chosen_.contains(key) ? chosen_[key].type : cat("key_", key);
    sink.add(
        define_key(key,
                   {.name = name,
                    .title = name,
                    .kind = CounterKind::absolute,
                    .note = "the capture does not say what it is, so its values are shown as they are and not added up",
                    .of_board = true})
            .info);
  }
  Defined& defined = *by_key_[key];
  defined.polled = true;
  counts.time_ns = valid_time_ns(counts.time_ns);
  const auto before = polled_at_ns_.try_emplace({key, counts.cpu, counts.task.tid}, counts.time_ns).first;
  counts.counted_ns = std::max<TimeNs>(counts.time_ns - std::exchange(before->second, counts.time_ns), 0);
  last_polled_ns_ = std::max(last_polled_ns_, counts.time_ns);
  const Count count{defined.info.id, value};
  counts.counts = {&count, 1};
  sink.add(counts);
}

// Pairs of a key and a value. The first three keys say when, whose and where the values after them are.
void Counters::deliver_block(ByteReader& reader, RecordSink& sink) {
  reader.sleb();
  for (Counts place; !reader.at_end();) {
    const Key key = read_int32(reader);
    const int64_t value = reader.sleb();
    if (reader.failed()) return;
    if (key == 0) {
      place = {.time_ns = value};
    } else if (key == 1) {
      place.task = {no_pid, value == 0 ? no_pid : static_cast<Pid>(value)};
    } else if (key == 2) {
      place.cpu = perf::cpu_or_none(value);
    } else {
      deliver_value(key, place, value, sink);
    }
  }
}

TimeNs Counters::deliver_polled(RecordSink& sink) {
  for (const FirstValue& first : frames_.first_values) {
    deliver_value(first.key, {.time_ns = first.time_ns, .cpu = first.cpu}, first.value, sink);
  }
  for (const auto& [type, piece] : frames_.counters) {
    ByteReader reader(piece.bytes);
    if (type == FrameType::block_counter) deliver_block(reader, sink);
    while (!reader.at_end()) {
      const FirstValue each{reader.sleb(), read_cpu(reader), read_int32(reader), reader.sleb()};
      if (!reader.failed()) deliver_value(each.key, {.time_ns = each.time_ns, .cpu = each.cpu}, each.value, sink);
    }
    if (reader.failed())
      frames_.tally.add("frames of counters are damaged", last_polled_ns_, last_polled_ns_, 1, LossKind::records);
    piece.file->was_read_again(piece.bytes);
  }
  return last_polled_ns_;
}

void Counters::finish(const Translator& translator, RecordSink& sink) {
  for (Defined& defined : defined_) {
    CounterInfo& info = defined.info;
    const std::optional<bool> counted = translator.has_counted(info.id);
    if (defined.polled || counted.value_or(false)) continue;
    if (counted || (defined.overflows && info.kind != CounterKind::absolute)) {
      info.unverified = info.cluster != no_cluster;
    } else {
      info.status = defined.opened ? "Arm's gatord opened it, and never read it" : "Arm's gatord recorded no values";
      info.remedy = "record again with apdkit's gatord, which takes the same files";
    }
    sink.add(info);
  }
}

}  // namespace apdkit::importer::apc
