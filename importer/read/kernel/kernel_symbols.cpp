#include "importer/read/kernel/kernel_symbols.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace apdkit::importer {
namespace {

constexpr size_t most_symbols = 1 << 20;
constexpr size_t longest_line = 1024;
constexpr uint64_t kernel_page_bytes = 4096;
constexpr uint64_t longest_function_bytes = mib;  // a larger gap is a hole in the list

// Among the names of one address, perf's choice: not weak, global, with few leading underscores, long.
auto name_rank(const perf::KallsymsLine& line) {
  const auto underscores = static_cast<ptrdiff_t>(line.name.find_first_not_of('_'));
  return std::tuple(line.is_function(), line.type != 'W' && line.type != 'w', line.type == 'T', -underscores,
                    line.name.size());
}

}  // namespace

void KernelSymbols::add_text(std::string_view piece) {
  while (!piece.empty()) {
    const size_t length = piece.size();
    const std::string_view line = perf::take_line(piece);
    const bool is_cut = line.size() == length;
    if (!is_cut && cut_line_.empty()) {
      add_line(line);
      continue;
    }
    if (cut_line_.size() <= longest_line) cut_line_ += line.substr(0, longest_line);
    if (!is_cut) add_line(std::exchange(cut_line_, {}));
  }
}

void KernelSymbols::add_line(std::string_view text) {
  if (text.ends_with('\r')) text.remove_suffix(1);  // as when it was copied from a serial console
  const auto line = perf::parse_kallsyms_line(text);
  if (!line || line->address == 0 || line->name.starts_with('$')) return;
  if (text.size() > longest_line || entries_.size() == most_symbols || modules_.size() > UINT16_MAX) return;

  if (entries_.empty()) {  // room that is not used takes no memory, whereas growing leaves copies behind
    entries_.reserve(most_symbols / 4);
    names_.reserve(8 * mib);
  }
  if (!line->module.empty() && line->module != modules_.back()) modules_.emplace_back(line->module);
  const auto module = static_cast<uint16_t>(line->module.empty() ? 0 : modules_.size() - 1);
  entries_.push_back({line->address, static_cast<uint32_t>(names_.size()), module, line->type});
  names_.append(line->name).push_back('\0');
}

void KernelSymbols::finish() {
  add_line(std::exchange(cut_line_, {}));
  // Only the modules' symbols, which come last, are out of order.
  const auto unsorted = std::ranges::is_sorted_until(entries_, {}, &Entry::address);
  std::ranges::stable_sort(unsorted, entries_.end(), {}, &Entry::address);
  std::ranges::inplace_merge(entries_, unsorted, {}, &Entry::address);
}

perf::KallsymsLine KernelSymbols::line_of(const Entry& entry) const {
  return {entry.address, entry.type, &names_[entry.name], modules_[entry.module]};
}

std::optional<uint64_t> KernelSymbols::address_of(std::string_view name) const {
  const auto found = std::ranges::find(entries_, name, [this](const Entry& entry) { return line_of(entry).name; });
  return found == entries_.end() ? std::nullopt : std::optional(found->address);
}

std::map<std::string_view, uint64_t> KernelSymbols::module_starts() const {
  std::map<std::string_view, uint64_t> starts;
  for (const Entry& entry : entries_) {
    if (entry.module == 0 || !line_of(entry).is_function()) continue;
    starts.try_emplace(modules_[entry.module], entry.address - entry.address % kernel_page_bytes);
  }
  return starts;
}

std::optional<KernelSymbol> KernelSymbols::function_before(Position next) const {
  const uint64_t address = next[-1].address;
  perf::KallsymsLine best = line_of(next[-1]);
  for (Position alias = next - 1; alias != entries_.begin() && alias[-1].address == address; --alias) {
    if (const auto line = line_of(alias[-1]); name_rank(line) >= name_rank(best)) best = line;
  }
  if (!best.is_function() || best.name == "_etext" || best.name == "_einittext") return std::nullopt;

  const bool bounded = next != entries_.end() && next->address - address <= longest_function_bytes &&
                       line_of(*next).module == best.module;
  uint64_t size = bounded ? next->address - address : kernel_page_bytes - address % kernel_page_bytes;
  if (next != entries_.end()) size = std::min(size, next->address - address);
  return KernelSymbol{address, size, best.name, best.module};
}

void KernelSymbols::deliver(const KernelAddresses& addresses, uint64_t shift, const Accept& accept,
                            RecordSink& sink) const {
  std::set<Position> wanted;
  for (const uint64_t address : addresses.all()) {
    for (const uint64_t listed : {address - shift, address - shift - 1}) {
      const auto next = std::ranges::upper_bound(entries_, listed, {}, &Entry::address);
      if (next != entries_.begin()) wanted.insert(next);
    }
  }
  for (const Position next : wanted) {
    auto symbol = function_before(next);
    if (!symbol) continue;
    symbol->address += shift;
    if (!accept || accept(*symbol)) sink.add(*symbol);
  }
}

}  // namespace apdkit::importer
