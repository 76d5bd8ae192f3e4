// Names the kernel addresses of samples. The kernel formats /proc/kallsyms line by line, at a cost that a small
// board feels, so it is read once, no further than needed, and again only when modules have changed.
#pragma once

#include <map>

#include "base/files.hpp"
#include "formats/perf/proc_text.hpp"
#include "local-capture/output/naming/findings.hpp"
#include "local-capture/output/naming/needs.hpp"

namespace apdkit::recorder {

// Holds 50,000 symbols in about 700 KB.
class PackedSymbols {
 public:
  void add(const KernelSymbol& symbol);                // neighbours in order of address pack best
  std::optional<KernelSymbol> find(uint64_t address);  // valid until the next call

 private:
  struct Run {
    std::string module;
    // Symbols with no gap between them: each a size, how much of the name before it shares, and the rest of its own.
    apd::Bytes symbols;
  };

  std::map<uint64_t, Run> runs_;
  Run* open_ = nullptr;
  size_t open_bytes_ = 0;
  uint64_t open_end_ = 0;
  std::array<char, 255> last_name_{};
  std::string found_name_;
};

class KernelSymbols {
 public:
  // Without `with_names`, only where the kernel and its modules lie is stored.
  KernelSymbols(std::string system_root, bool with_names, Findings& findings);

  void add(const Needs& needs);
  bool reading() const { return !wanted_.empty(); }
  void read_some();

 private:
  struct Module {
    uint64_t start = 0;
    uint64_t bytes = 0;
    bool operator==(const Module&) const = default;
  };

  bool read_block();
  void take(const perf::KallsymsLine& line);
  void end_module();
  bool load_modules();
  bool settle(uint64_t address);
  void state_image(std::string_view module);

  std::string system_root_;
  bool with_names_;
  Findings& findings_;
  std::set<uint64_t> wanted_;
  uint32_t segment_ = 0;
  std::set<uint64_t> stated_symbols_;  // in this segment
  std::set<std::string, std::less<>> stated_images_;

  UniqueFd file_;
  std::string unread_;
  bool at_end_ = false;
  bool hidden_ = false;
  bool rereading_ = false;
  TimeNs next_look_ns_ = 0;

  std::string anchor_;  // the kernel's first function
  uint64_t start_ = 0;
  uint64_t last_address_ = 0;   // of the kernel's own symbols so far
  std::string_view last_name_;  // of the function there, if it is one; in unread_ or kept_name_
  std::string kept_name_;
  PackedSymbols kernel_;

  std::map<std::string, Module, std::less<>> modules_;
  std::string open_module_;
  std::map<uint64_t, std::string> module_lines_;  // empty for what is no function
  PackedSymbols of_modules_;
};

}  // namespace apdkit::recorder
