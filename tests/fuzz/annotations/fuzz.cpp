// Decodes a stream whole and in pieces, which must give the same records, with regions that pair up.
#include <cstdlib>

#include "base/text.hpp"
#include "formats/annotate/decoder.hpp"

namespace {

using namespace apdkit;

struct Digest : RecordSink {
  using RecordSink::add;

  void add(const Annotation& note) override {
    open_regions += note.kind == AnnotationKind::region_begin ? 1 : note.kind == AnnotationKind::region_end ? -1 : 0;
    if (note.time_ns < 0 || open_regions < 0) std::abort();
    text += cat(note.time_ns, note.text, as_text(note.data));
  }
  void add(const CounterInfo& counter) override { text += cat(++counters, counter.name); }
  void add(const Counts& counts) override {
    if (counts.time_ns < 0 || counts.cpu >= max_cpus || counts.counts[0].counter >= counters) std::abort();
    text += cat(counts.counts[0].value);
  }
  void add(const Loss& loss) override {
    if (loss.begin_ns < 0 || loss.end_ns < loss.begin_ns) std::abort();
    text += cat(loss.count, loss.cause);
  }

  std::string text;
  int64_t open_regions = 0;
  CounterId counters = 0;
};

std::string decode(ByteSpan bytes, size_t piece_bytes, bool live) {
  CounterIds ids;
  annotate::Decoder decoder(ids, 10);
  annotate::Sender sender;
  if (live) {
    decoder.set_now(second_ns);
    sender.allowance = std::make_shared<annotate::Allowance>(annotate::Allowance{8, 200});
  }
  Digest digest;
  annotate::Stream stream(decoder, sender);
  for (size_t at = 0; at < bytes.size(); at += piece_bytes) {
    stream.feed(bytes.subspan(at, std::min(piece_bytes, bytes.size() - at)), digest);
  }
  stream.finish();
  decoder.finish(digest);
  return digest.text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return 0;
  const ByteSpan stream(data + 1, size - 1);
  const bool live = data[0] >= 0x80;
  if (decode(stream, size, live) != decode(stream, data[0] % 16 + 1, live)) std::abort();
  return 0;
}
