#pragma once

#include <unordered_set>
#include <vector>

#include "formats/perf/proc_text.hpp"
#include "formats/stream/sink.hpp"

namespace apdkit::importer {

// The kernel addresses that samples have shown, so that only their symbols, of some 100,000, are delivered.
class KernelAddresses {
 public:
  void add(uint64_t address) {
    uint64_t& recent = recent_[address * 0x9e3779b97f4a7c15 >> 52];
    if (recent != address) all_.insert(recent = address);
  }
  bool empty() const { return all_.empty(); }
  const std::unordered_set<uint64_t>& all() const { return all_; }

 private:
  std::vector<uint64_t> recent_ = std::vector<uint64_t>(4096);
  std::unordered_set<uint64_t> all_;
};

// The text of a /proc/kallsyms, by address.
class KernelSymbols {
 public:
  using Accept = std::function<bool(const KernelSymbol&)>;

  explicit KernelSymbols(std::string text);

  bool empty() const { return entries_.empty(); }  // also where the kernel hid its addresses
  std::optional<uint64_t> address_of(std::string_view name) const;

  // Delivers the functions that hold `addresses`, or the calls before them. The kernel lay `shift` higher in the
  // capture than in the text.
  void deliver(const KernelAddresses& addresses, uint64_t shift, const Accept& accept, RecordSink& sink) const;

 private:
  struct Entry {
    uint64_t address = 0;
    size_t line = 0;  // where it starts in the text
  };
  using Position = std::vector<Entry>::const_iterator;

  perf::KallsymsLine line_of(const Entry& entry) const;
  std::optional<KernelSymbol> function_before(Position next) const;

  std::string text_;
  std::vector<Entry> entries_;
};

}  // namespace apdkit::importer
