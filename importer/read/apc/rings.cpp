#include "importer/read/apc/rings.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/perf/side_records.hpp"

namespace apdkit::importer::apc {
namespace {

constexpr size_t batch_bytes = 32 * kib;
// Within a ring, a record that interrupted another comes before it.
constexpr uint64_t disorder_ns = millisecond_ns;

// A thread of gatord's takes the name gds-MICROSECONDS- twice a second.
std::optional<uint64_t> start_by_mark(const EventTable& events, perf::Record record) {
  const KernelEvent* event = record.type() == PERF_RECORD_COMM ? events.of(record).event : nullptr;
  if (event == nullptr) return std::nullopt;
  const perf::SideRecord decoded = perf::decode_side_record(event->layout, record, 0);
  const auto* name = std::get_if<ThreadName>(&decoded);
  if (name == nullptr || !name->name.starts_with("gds-")) return std::nullopt;
  const auto microseconds = parse_integer<TimeNs>(name->name.substr(4, 10));
  if (!microseconds || *microseconds * microsecond_ns > name->time_ns) return std::nullopt;
  return name->time_ns - *microseconds * microsecond_ns;
}

}  // namespace

std::optional<perf::Record> Ring::unpack() {
  const ByteSpan rest = blocks_.front().bytes.subspan(offset_);
  ByteReader reader(rest);
  const std::span<uint8_t> room = unpacked_.room();
  uint8_t* next = put_fixed(room.data(), reader.sleb());
  const size_t size = perf::record_size(room.data());
  if (size < perf::header_bytes || size % sizeof(int64_t) != 0) reader.fail();
  while (next < room.data() + size && !reader.failed()) next = put_fixed(next, reader.sleb());

  const size_t used = rest.size() - reader.remaining();
  offset_ += used;
  bytes_read_ += used;
  if (reader.failed()) {
    damaged_bytes_ += used;
    return std::nullopt;
  }
  unpacked_.commit(size);
  unpacked_.consume(size);
  return perf::Record{room.first(size)};
}

std::optional<perf::Record> Ring::next() {
  std::optional<perf::Record> record;
  while (!record && !blocks_.empty()) {
    record = unpack();
    const Piece& block = blocks_.front();
    if (offset_ == block.bytes.size() || offset_ - released_to_ >= mib) {
      block.file->was_read_again(block.bytes.subspan(released_to_, offset_ - released_to_));
      released_to_ = offset_;
    }
    if (offset_ == block.bytes.size()) {
      blocks_ = blocks_.subspan(1);
      offset_ = released_to_ = 0;
    }
  }
  return record;
}

void merge_rings(Frames& frames, TimeOrder& order, const std::function<void(double)>& progress) {
  std::multimap<uint64_t, Ring> rings;  // by the time that each has reached
  uint64_t total_bytes = 0;
  for (const auto& [cpu, blocks] : frames.perf_blocks) {
    rings.emplace(0, Ring(cpu, blocks));
    for (const Piece& block : blocks) total_bytes += block.bytes.size();
  }
  for (uint64_t bytes_read = 0; !rings.empty();) {
    auto node = rings.extract(rings.begin());
    Ring& ring = node.mapped();
    const uint64_t before = ring.bytes_read();
    std::optional<perf::Record> record;
    while (ring.bytes_read() - before < batch_bytes && (record = ring.next())) {
      node.key() = std::max(node.key(), order.push(*record, ring.storage(), ring.cpu()));
    }
    bytes_read += ring.bytes_read() - before;
    if (record) {
      rings.insert(std::move(node));
    } else if (ring.damaged_bytes() != 0) {
      frames.tally.add("blocks of perf records are damaged", 0, 0, ring.damaged_bytes(), LossKind::data);
    }
    if (!rings.empty() && rings.begin()->first > disorder_ns) order.deliver_until(rings.begin()->first - disorder_ns);
    if (progress) progress(double(bytes_read) / double(total_bytes));
  }
  order.deliver_all();
}

std::optional<uint64_t> start_on_perf_clock(const Frames& frames) {
  for (const auto& [cpu, blocks] : frames.perf_blocks) {
    Ring ring(cpu, blocks);
    while (const auto record = ring.next()) {
      if (const auto start = start_by_mark(frames.events, *record)) return start;
    }
  }
  return std::nullopt;
}

}  // namespace apdkit::importer::apc
