#pragma once

#include <cstdlib>

#include "formats/stream/sink.hpp"

namespace apdkit::test {

// Reads every byte that a record points to, so that the sanitizer sees a span that is out of bounds, and aborts if a
// reader breaks the order that RecordSink promises.
class CheckingSink : public RecordSink {
 public:
  bool must_sort = true;  // an .apd is stored in order, and its reader passes a forged one on as it is

  void add(const Description&) override { described_ = true; }
  void add(const Mapping& mapping) override { check_order(mapping.time_ns); }
  void add(const Fork& fork) override { check_order(fork.time_ns); }
  void add(const StateChange& change) override { check_order(change.time_ns); }
  void add(const Counts& counts) override { touch(counts.counts); }
  void add(const Annotation& annotation) override { touch(annotation.data); }
  void add(const KernelSymbol& symbol) override { touch(as_bytes(symbol.name)); }
  void add(const Loss& loss) override { touch(as_bytes(loss.cause)); }

  void add(const StoredImage& image) override {
    if (const std::optional<Blob> blob = image.load ? image.load() : std::nullopt) touch(blob->bytes);
  }

  void add(const Ending& ending) override {
    if (ending.begin_ns > ending.end_ns) std::abort();
  }

  void add(const ThreadName& name) override {
    check_order(name.time_ns);
    touch(as_bytes(name.name));
  }

  void add(const Sample& sample) override {
    check_order(sample.time_ns);
    touch(sample.kernel_chain);
    touch(sample.user_chain);
    touch(sample.counts);
    if (sample.user != nullptr) touch(sample.user->stack);
    if (sample.cpu < no_cpu || sample.cpu >= max_cpus) std::abort();
  }

 private:
  void check_order(TimeNs time_ns) {
    if (!described_ || (must_sort && time_ns < last_ns_)) std::abort();
    last_ns_ = time_ns;
  }

  template <class Value>
  void touch(std::span<const Value> values) {
    copy_.assign(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  }

  bool described_ = false;
  TimeNs last_ns_ = 0;
  std::string copy_;
};

}  // namespace apdkit::test
