#pragma once

#include <map>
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

// The symbols of a /proc/kallsyms, by address.
class KernelSymbols {
 public:
  using Accept = std::function<bool(const KernelSymbol&)>;

  // The text, in pieces that may be cut anywhere, and then finish(). Symbols past a million are left out.
  void add_text(std::string_view piece);
  void finish();

  bool empty() const { return entries_.empty(); }  // also where the kernel hid its addresses
  std::optional<uint64_t> address_of(std::string_view name) const;
  std::map<std::string_view, uint64_t> module_starts() const;  // the page of each one's first function

  // Delivers the functions that hold `addresses`, or the calls before them. The kernel lay `shift` higher in the
  // capture than in the text.
  void deliver(const KernelAddresses& addresses, uint64_t shift, const Accept& accept, RecordSink& sink) const;

 private:
  struct Entry {
    uint64_t address = 0;
    uint32_t name = 0;  // an offset in `names_`, where a NUL ends it
    uint16_t module = 0;
    char type = 0;
  };
  using Position = std::vector<Entry>::const_iterator;

  void add_line(std::string_view text);
  perf::KallsymsLine line_of(const Entry& entry) const;
  std::optional<KernelSymbol> function_before(Position next) const;

  std::string cut_line_;
  std::vector<Entry> entries_;
  std::string names_;
  std::vector<std::string> modules_{""};
};

}  // namespace apdkit::importer
