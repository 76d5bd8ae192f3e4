#include "formats/annotate/program_counters.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace apdkit::annotate {
namespace {

constexpr std::string_view undefined_counter = "values of a counter that the program did not define";
constexpr std::string_view too_many_counters = "programs defined too many counters";

bool mean_the_same(const CounterDefinition& one, const CounterDefinition& other) {
  return one.info.kind == other.info.kind && one.info.scale == other.info.scale && one.info.unit == other.info.unit &&
         one.per_cpu == other.per_cpu && one.is_activity == other.is_activity &&
         std::ranges::equal(one.activities, other.activities, {}, &Activity::name, &Activity::name);
}

void deliver_activity(const CounterDefinition& counter, const ProgramCounters::Value& value, RecordSink& sink) {
  const auto number = static_cast<uint32_t>(value.value);
  Activity activity;
  if (number > counter.activities.size()) {
    activity.name = cat("activity ", number);
  } else if (number > 0) {
    activity = counter.activities[number - 1];
  }
  std::string unit = counter.info.title;
  std::ranges::replace(unit, '\n', ' ');
  if (counter.several_cores) unit += cat(" [", value.core, ']');
  const std::string text = cat(unit, '\n', activity.name);
  sink.add(Annotation{.time_ns = std::max<TimeNs>(value.time_ns, 0),
                      .task = value.task,
                      .kind = AnnotationKind::activity,
                      .rgb = activity.rgb,
                      .text = text});
}

}  // namespace

// Processes that define the same counter share it. One that means something else by the name gets another name.
std::optional<size_t> ProgramCounters::find_or_add(CounterDefinition definition, RecordSink& sink) {
  std::string given_name = definition.info.name;
  size_t namesakes = 0;
  for (size_t index = 0; index < known_.size(); ++index) {
    if (known_[index].given_name != given_name) continue;
    if (mean_the_same(known_[index].definition, definition)) return index;
    ++namesakes;
  }
  if (known_.size() == max_counters) return std::nullopt;
  if (namesakes > 0) {
    definition.info.name += cat('#', namesakes + 1);
    definition.info.title += cat(" #", namesakes + 1);
  }
  if (!definition.is_activity) {
    definition.info.id = ids_.next();
    sink.add(definition.info);
  }
  known_.push_back({std::move(definition), std::move(given_name)});
  return known_.size() - 1;
}

void ProgramCounters::define(Key key, CounterDefinition definition, TimeNs time_ns, RecordSink& sink) {
  bindings_.erase(key);
  if (bindings_.size() == max_bindings) return losses_.add(too_many_counters, time_ns, time_ns);
  const std::optional<size_t> index = find_or_add(std::move(definition), sink);
  if (!index) return losses_.add(too_many_counters, time_ns, time_ns);
  bindings_[key] = *index;
  const auto [first, last] = waiting_.equal_range(key);
  for (auto value = first; value != last; ++value) deliver(known_[*index].definition, value->second, sink);
  waiting_.erase(first, last);
}

void ProgramCounters::add(Key key, const Value& value, RecordSink& sink) {
  if (const auto binding = bindings_.find(key); binding != bindings_.end()) {
    deliver(known_[binding->second].definition, value, sink);
  } else if (waiting_.size() < max_waiting) {
    waiting_.emplace(key, value);
  } else {
    losses_.add(undefined_counter, value.time_ns, value.time_ns);
  }
}

void ProgramCounters::finish() {
  for (const auto& [key, value] : waiting_) losses_.add(undefined_counter, value.time_ns, value.time_ns);
  waiting_.clear();
}

void ProgramCounters::deliver(const CounterDefinition& counter, const Value& value, RecordSink& sink) {
  if (value.is_activity != counter.is_activity || (counter.per_cpu && value.core >= max_cpus)) {
    return losses_.add("values that do not fit their counter's definition", value.time_ns, value.time_ns);
  }
  if (counter.is_activity) return deliver_activity(counter, value, sink);

  // A level belongs to the process, and one from before the capture still holds at its start.
  const bool is_level = counter.info.kind == CounterKind::absolute;
  if (value.time_ns < 0 && !is_level) return;
  const Count count{.counter = counter.info.id, .value = value.value};
  sink.add(Counts{.time_ns = std::max<TimeNs>(value.time_ns, 0),
                  .cpu = counter.per_cpu ? static_cast<Cpu>(value.core) : no_cpu,
                  .task = is_level ? Task{value.task.pid, no_pid} : value.task,
                  .counts = {&count, 1}});
}

}  // namespace apdkit::annotate
