#include "local-capture/output/kernel_symbols.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"
#include "local-capture/output/background.hpp"
#include "local-capture/output/binary.hpp"

namespace apdkit::recorder {
namespace {

// Of two names for one address, the one that people know: not "_stext", nor "__sched_text_start".
bool is_better_name(std::string_view name, std::string_view other) {
  const auto rank = [](std::string_view each) {
    return each.ends_with("text") || each.ends_with("_start") || each.ends_with("_end") ? SIZE_MAX
                                                                                        : each.find_first_not_of('_');
  };
  return rank(name) < rank(other);
}

}  // namespace

void PackedSymbols::add(const KernelSymbol& symbol) {
  constexpr size_t run_bytes = 2000;
  uint8_t size[max_leb_bytes];
  const std::string_view size_text = as_text({size, put_uleb(size, symbol.size)});
  if (open_ == nullptr || symbol.address != open_end_ || open_->module != symbol.module ||
      open_->symbols.size() + size_text.size() + symbol.name.size() >= run_bytes) {
    if (open_ != nullptr && open_->symbols.size() < run_bytes / 2) open_->symbols.shrink_to_fit();
    open_ = &(runs_[symbol.address] = {std::string(symbol.module)});
    open_->symbols.reserve(run_bytes);
  }
  open_->symbols.append(size_text).append(symbol.name).push_back('\0');
  open_end_ = symbol.address + symbol.size;
}

std::optional<KernelSymbol> PackedSymbols::find(uint64_t address) const {
  auto run = runs_.upper_bound(address);
  if (run == runs_.begin()) return {};
  --run;
  KernelSymbol symbol{.address = run->first, .module = run->second.module};
  for (ByteReader in(as_bytes(run->second.symbols)); !in.at_end(); symbol.address += symbol.size) {
    symbol.size = in.uleb();
    symbol.name = in.c_string();
    if (address - symbol.address < symbol.size) return symbol;
  }
  return {};
}

KernelSymbols::KernelSymbols(std::string system_root, bool with_names, Findings& findings)
    : system_root_(std::move(system_root)), with_names_(with_names), findings_(findings) {}

void KernelSymbols::add(const Needs& needs) {
  if (std::exchange(segment_, needs.segment) != needs.segment) {
    stated_symbols_.clear();
    stated_images_.clear();
  }
  if (hidden_) return;
  for (const uint64_t address : needs.kernel_addresses) {
    if (!settle(address)) wanted_.insert(address);
  }
}

void KernelSymbols::read_some() {
  if (!file_) {
    file_ = open_to_read(system_root_ + "/proc/kallsyms");
    if (!rereading_) load_modules();
  }
  // A few milliseconds' worth, or up to the last address that is wanted.
  const auto enough = [&] {
    return start_ != 0 && (!with_names_ || (*wanted_.begin() >= start_ && *wanted_.rbegin() < last_address_));
  };
  for (int block = 0; block < 64 && !at_end_ && !hidden_ && !enough(); ++block) at_end_ = !read_block();
  if (at_end_) {
    end_module();
    file_.reset();
  }
  if (hidden_ || (at_end_ && start_ == 0)) {
    hidden_ = true;
    wanted_.clear();
    findings_.tell({false, "Kernel functions have no names: /proc/kallsyms is missing, or hides its addresses.",
                    "Record as root, with kernel.kptr_restrict under 2 and a kernel built with CONFIG_KALLSYMS."});
  }
  if (at_end_ || enough()) std::erase_if(wanted_, [this](uint64_t address) { return settle(address); });
}

bool KernelSymbols::read_block() {
  char block[4 * kib];  // the kernel gives a page at a time
  const ssize_t count = ::read(file_.get(), block, sizeof block);
  if (count <= 0) return false;
  unread_.append(block, count);
  const size_t whole_lines = unread_.rfind('\n') + 1;
  for (std::string_view text(unread_.data(), whole_lines); !text.empty();) {
    if (const auto line = perf::parse_kallsyms_line(perf::take_line(text))) take(*line);
  }
  unread_.erase(0, whole_lines);
  return true;
}

// The kernel's own symbols come in order of address, so each ends the one before. A module's come in any order.
void KernelSymbols::take(const perf::KallsymsLine& line) {
  if (line.name.starts_with('$') || line.name.starts_with(".L")) return;
  const auto choose = [&](Line& known) {
    if (known.is_function && !(line.is_function() && is_better_name(line.name, known.name))) return;
    known.is_function = line.is_function();
    if (known.is_function) known.name = line.name;
  };
  if (!line.module.empty()) {
    if (line.module != open_module_) end_module();
    open_module_ = line.module;
    return choose(module_lines_[line.address]);
  }
  if (start_ == 0) {
    if (!line.is_function()) return;
    hidden_ = line.address == 0;
    start_ = line.address;
    anchor_ = line.name;
  }
  if (line.address < last_address_ || rereading_) return;
  if (line.address > last_address_) {
    if (last_.is_function) kernel_.add({last_address_, line.address - last_address_, last_.name});
    last_address_ = line.address;
    last_.is_function = false;
  }
  choose(last_);
}

void KernelSymbols::end_module() {
  const auto module = modules_.find(open_module_);
  for (auto line = module_lines_.begin(); line != module_lines_.end(); ++line) {
    const auto& [address, symbol] = *line;
    if (!symbol.is_function) continue;
    // Code that is in no module, such as a BPF program, has no known end.
    constexpr uint64_t page_bytes = 4 * kib;
    const bool inside = module != modules_.end() && address - module->second.start < module->second.bytes;
    uint64_t end = inside ? module->second.start + module->second.bytes : address + page_bytes;
    if (const auto next = std::next(line); next != module_lines_.end()) end = std::min(end, next->first);
    of_modules_.add({address, end - address, symbol.name, open_module_});
  }
  module_lines_.clear();
}

// Tells whether they have changed.
bool KernelSymbols::load_modules() {
  decltype(modules_) modules;
  const std::string text = try_read_file(system_root_ + "/proc/modules").value_or("");
  for (const std::string_view line : split(text, '\n')) {
    const std::vector<std::string_view> fields = words(line);  // name, size, users, their names, state, address
    if (fields.size() < 6) continue;
    modules[std::string(fields[0])] = {parse_integer<uint64_t>(fields[5], 16).value_or(0),
                                       parse_integer<uint64_t>(fields[1]).value_or(0)};
  }
  return std::exchange(modules_, modules) != modules;
}

// States what names this address. False if that takes more reading.
bool KernelSymbols::settle(uint64_t address) {
  if (start_ == 0) return false;
  const auto module =
      std::ranges::find_if(modules_, [&](const auto& each) { return address - each.second.start < each.second.bytes; });
  state_image(module != modules_.end() ? std::string_view(module->first) : "");
  if (!with_names_) return true;
  const bool in_kernel = address >= start_ && address < last_address_;
  if (!in_kernel && !at_end_) return false;
  if (const auto symbol = (in_kernel ? kernel_ : of_modules_).find(address)) {
    if (stated_symbols_.insert(symbol->address).second) findings_.put(*symbol);
    return true;
  }
  if (in_kernel || read_clock_ns() < next_look_ns_) return true;
  if (!load_modules()) {
    next_look_ns_ = read_clock_ns() + 50 * millisecond_ns;  // once for each batch of addresses
    return true;
  }
  of_modules_ = {};
  rereading_ = true;
  at_end_ = false;
  return false;
}

void KernelSymbols::state_image(std::string_view module) {
  if (stated_images_.contains(module)) return;
  stated_images_.emplace(module);
  const std::string notes =
      module.empty() ? "/sys/kernel/notes" : cat("/sys/module/", module, "/notes/.note.gnu.build-id");
  const std::string build_id = build_id_in_notes(as_bytes(try_read_file(system_root_ + notes).value_or("")));
  if (!module.empty()) {
    const Module& place = modules_.find(module)->second;
    return findings_.put(KernelImage{module, build_id, place.start, place.bytes});
  }
  // Its end is not known without reading all symbols; this is more than any kernel has.
  uint64_t length = std::min(128 * mib, ~start_);
  for (const auto& [name, other] : modules_) length = std::min(length, other.start - start_);
  findings_.put(KernelImage{{}, build_id, start_, length, anchor_});
}

}  // namespace apdkit::recorder
