#include "formats/apd/read/data_reader.hpp"

#include <algorithm>

#include "base/prefetch.hpp"

namespace apdkit::apd {

bool DataReader::read(ChunkDecoder& chunk, TimeNs begin_ns) {
  user_states_.start_chunk();
  ++chunks_begun_;
  // Records reach the recorder late, so a chunk's first may lie before its beginning; restated ones must not pass them.
  constexpr TimeNs latest_ns = 2 * second_ns;
  chunk_begin_ns_ = std::max<TimeNs>(begin_ns - latest_ns, 0);
  do {
    for (DecodedRecord& record : chunk.batch()) {
      prefetch(&record, 3);  // another core wrote them
      const Parsed parsed = std::visit([this](auto& each) { return take(each); }, record);
      if (parsed == Parsed::malformed) return false;
      unknown_records_ += parsed == Parsed::unknown ? 1 : 0;
    }
  } while (chunk.next_batch());
  unknown_records_ += chunk.unknown_records();
  return !chunk.malformed();
}

void DataReader::deliver_in_order(auto& record) {
  time_ns_ = record.time_ns;
  sink_.add(record);
}

void DataReader::deliver(TimeNs time_ns, Region<FileKey>& region) {
  const FileKey* const identified = catalogue_.file(region.file_id);
  if (identified != nullptr) region.file = *identified;
  Mapping mapping{time_ns, region.pid, region.start, region.length, region.file_offset, std::move(region.file)};
  deliver_in_order(mapping);
}

void DataReader::check(const ProcessHistory& history) {
  const auto run = skipped_.upper_bound(history.changed_in);
  if (run == skipped_.end() || history.changed_in < run->second) return;
  const auto [told, is_new] = lost_change_.try_emplace(history.pid, history.changed_in);
  if (!is_new && std::exchange(told->second, history.changed_in) == history.changed_in) return;
  MappingsLost lost{time_ns(), history.pid};
  deliver_in_order(lost);
}

Parsed DataReader::take(DecodedSample& decoded) {
  Sample& sample = decoded.sample;
  if (decoded.user) sample.user = &user_states_.apply(*decoded.user);
  if (!sample.blocked) catalogue_.define(sample.event, sink_);
  for (const Count& count : sample.counts) catalogue_.define(count.counter, sink_);
  deliver_in_order(sample);
  return Parsed::used;
}

Parsed DataReader::take(const Counts& counts) {
  for (const Count& count : counts.counts) catalogue_.define(count.counter, sink_);
  sink_.add(counts);
  return Parsed::used;
}

Parsed DataReader::take(const StateChange& change) {
  deliver_in_order(change);
  return Parsed::used;
}

Parsed DataReader::take_known(Kind kind, ByteReader& body) {
  if (chunks_begun_ > 1) return Parsed::used;
  if (kind == Kind::known_span) return parse_record<KnownSpan>(body, [this](auto& known) { sink_.add(known.begin); });
  if (kind == Kind::known_state) {
    return parse_record<KnownState>(body, [this](KnownState& known) {
      known.change.time_ns = std::max(known.change.time_ns, time_ns());
      take(known.change);
    });
  }
  return parse_record<KnownLevel>(body, [this](const KnownLevel& known) {
    const Count count{known.counter, known.value};
    take(Counts{known.time_ns, 0, known.cpu, known.task, {&count, 1}});
  });
}

Parsed DataReader::take(const RawRecord& raw) {
  ByteReader body(raw.body);
  const auto in_order = [this](auto& record) { deliver_in_order(record); };
  const auto as_it_is = [this](const auto& record) { sink_.add(record); };
  switch (raw.kind) {
    case Kind::thread_name: return parse_record<ThreadName>(body, in_order);
    case Kind::fork: return parse_record<Fork>(body, in_order);
    case Kind::exit: return parse_record<Exit>(body, in_order);
    case Kind::mappings_lost: return parse_record<MappingsLost>(body, in_order);
    case Kind::cpu_state: return parse_record<CpuState>(body, as_it_is);
    case Kind::clock_pair: return parse_record<ClockPair>(body, as_it_is);
    case Kind::annotation: return parse_record<Annotation>(body, as_it_is);
    case Kind::loss: return parse_record<Loss>(body, as_it_is);
    case Kind::ending: return parse_record<Ending>(body, [this](const Ending& ending) { ending_ = ending; });
    case Kind::mapping:
      return parse_record<NewMapping<FileKey>>(body, [this](auto& fresh) { deliver(fresh.time_ns, fresh.region); });
    case Kind::process_history:
      return parse_record<ProcessHistory>(body, [this](const ProcessHistory& history) { check(history); });
    case Kind::known_mapping:
      if (skipped_.empty()) return Parsed::used;
      return parse_record<KnownMapping<FileKey>>(body, [this](auto& known) { deliver(time_ns(), known.region); });
    case Kind::known_thread:
      if (skipped_.empty()) return Parsed::used;
      return parse_record<KnownThread>(
          body, [&](const KnownThread& known) { sink_.add(ThreadName{time_ns(), known.task, known.name}); });
    case Kind::known_state:
    case Kind::known_level:
    case Kind::known_span: return take_known(raw.kind, body);
    default: return Parsed::unknown;
  }
}

}  // namespace apdkit::apd
