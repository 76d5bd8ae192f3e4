#include "importer/read/perf_data/input.hpp"

#include <unistd.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/retry.hpp"
#include "importer/read/perf_data/header.hpp"

namespace apdkit::importer::perf_data {
namespace {

constexpr size_t window_bytes = 256 * kib;
constexpr size_t max_tracing_data_bytes = 64 * mib;
constexpr size_t max_held_bytes = 256 * mib;  // two of perf's rounds, on 256 CPUs with its default buffers
constexpr uint32_t last_record_type = 127;

bool is_header(const uint8_t* bytes) {
  const auto type = load<uint32_t>(bytes);
  return type != 0 && type <= last_record_type && perf::record_size(bytes) >= perf::header_bytes;
}

// Stricter, since the fields of a record often look like some header: a sample or mapping, with a header after it.
bool is_fresh_start(ByteSpan bytes) {
  const perf::Record record{bytes};
  const size_t size = perf::record_size(bytes.data());
  const unsigned cpu_mode = record.misc() & PERF_RECORD_MISC_CPUMODE_MASK;
  if (!record.is_sample() && record.type() != PERF_RECORD_MMAP2) return false;
  if (cpu_mode != PERF_RECORD_MISC_USER && cpu_mode != PERF_RECORD_MISC_KERNEL) return false;
  if (size <= perf::header_bytes || size % sizeof(uint64_t) != 0) return false;
  return size + perf::header_bytes > bytes.size() || is_header(&bytes[size]);
}

}  // namespace

size_t Framer::take_payload(ByteSpan bytes, RecordTaker& taker) {
  const ByteSpan part = bytes.first(static_cast<size_t>(std::min<uint64_t>(payload_left_, bytes.size())));
  payload_left_ -= part.size();
  if (payload_is_tracing_data_ && tracing_data_.size() < max_tracing_data_bytes) tracing_data_ += as_text(part);
  if (payload_is_tracing_data_ && payload_left_ == 0)
    taker.take_tracing_data(as_bytes(std::exchange(tracing_data_, {})));
  return part.size();
}

size_t Framer::feed(ByteSpan bytes, const std::shared_ptr<RecordStorage>& storage, RecordTaker& taker) {
  ByteSpan rest = bytes;
  while (true) {
    if (payload_left_ != 0) rest = rest.subspan(take_payload(rest, taker));
    if (rest.size() < perf::header_bytes) break;
    if (damaged_bytes_ == 0 ? !is_header(rest.data()) : !is_fresh_start(rest)) {
      ++damaged_bytes_;
      rest = rest.subspan(1);
      continue;
    }
    const size_t size = perf::record_size(rest.data());
    if (size > rest.size()) break;
    if (damaged_bytes_ != 0) finish(taker);

    const perf::Record record{rest.first(size)};
    rest = rest.subspan(size);
    taker.take(record, storage);
    payload_is_tracing_data_ = record.type() == record_tracing_data;
    if (payload_is_tracing_data_) payload_left_ = ByteReader(record.body()).fixed<uint32_t>();
    if (record.type() == record_auxtrace) payload_left_ = ByteReader(record.body()).fixed<uint64_t>();
  }
  return bytes.size() - rest.size();
}

void Framer::skip(size_t bytes) {
  damaged_bytes_ += bytes;
  payload_left_ = 0;
}

void Framer::finish(RecordTaker& taker) {
  if (damaged_bytes_ != 0) taker.take_damage(std::exchange(damaged_bytes_, 0));
}

Input::Input(std::shared_ptr<MappedFile> file, ByteSpan records, size_t files, RecordTaker& taker)
    : taker_(taker),
      file_(std::move(file)),
      unread_(records),
      max_held_bytes_(std::max<size_t>(max_held_bytes / files, 2 * mib)) {}

Input::Input(int fd, RecordTaker& taker) : taker_(taker), max_held_bytes_(max_held_bytes), fd_(fd) {}

bool Input::read_some() {
  if (file_ ? read_mapped() : read_pipe()) return true;
  framer_.finish(taker_);
  inner_framer_.finish(taker_);
  cut_bytes_ = unread_.size() + piped_.pending().size() + decompressed_.pending().size();
  return false;
}

bool Input::read_mapped() {
  const ByteSpan window = unread_.first(std::min(unread_.size(), window_bytes));
  const ByteSpan readable = file_->prepare(window);
  size_t used = framer_.feed(readable, file_, *this);
  if (used == 0 && readable.size() < window.size()) {
    used = std::min(window.size(), readable.size() + bytes_to_next_page(window.data() + readable.size()));
    framer_.skip(used);
    met_read_error_ = true;
  }
  unread_ = unread_.subspan(used);
  bytes_read_ += used;
  return used != 0;
}

bool Input::read_pipe() {
  const std::span<uint8_t> room = piped_.room();
  const ssize_t count = retrying(::read, fd_, room.data(), room.size());
  if (count <= 0) return false;
  piped_.commit(static_cast<size_t>(count));
  piped_.consume(framer_.feed(piped_.pending(), piped_.storage(), *this));
  if (piped_.held_bytes() > max_held_bytes_) taker_.relieve();
  return true;
}

void Input::take(perf::Record record, const std::shared_ptr<RecordStorage>& storage) {
  if (record.type() == record_compressed) return decompress(record.body());
  if (record.type() != record_compressed_aligned) return taker_.take(record, storage);
  ByteReader reader(record.body());
  decompress(reader.bytes(reader.fixed<uint64_t>()));
}

void Input::take_damage(uint64_t bytes) {
  zstd_failed_ = zstd_ != nullptr;  // past a gap it would copy from the wrong places, and has no checksum to tell
  taker_.take_damage(bytes);
}

// All the payloads are one zstd stream, and a record may begin in one and end in the next.
void Input::decompress(ByteSpan payload) {
  if (!zstd_) zstd_ = {ZSTD_createDCtx(), ZSTD_freeDCtx};
  ZSTD_inBuffer in{payload.data(), payload.size(), 0};
  for (bool more = true; more && !zstd_failed_;) {
    const std::span<uint8_t> room = decompressed_.room();
    ZSTD_outBuffer out{room.data(), room.size(), 0};
    zstd_failed_ = ZSTD_isError(ZSTD_decompressStream(zstd_.get(), &out, &in)) != 0;
    decompressed_.commit(out.pos);
    decompressed_.consume(inner_framer_.feed(decompressed_.pending(), decompressed_.storage(), taker_));
    if (decompressed_.held_bytes() > max_held_bytes_) taker_.relieve();
    more = in.pos < in.size || out.pos == out.size;
  }
  if (zstd_failed_) taker_.take_damage(payload.size());
}

}  // namespace apdkit::importer::perf_data
