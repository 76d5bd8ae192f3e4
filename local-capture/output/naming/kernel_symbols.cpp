#include "local-capture/output/naming/kernel_symbols.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"
#include "formats/perf/build_id.hpp"
#include "local-capture/kernel/own_process.hpp"

namespace apdkit::recorder {
namespace {

// Such as "_stext" and "__sched_text_start".
bool marks_a_section(std::string_view name) {
  return name.ends_with("text") || name.ends_with("_start") || name.ends_with("_end");
}

// Of two names for one address, the one that people know.
bool is_better_name(std::string_view name, std::string_view other) {
  const auto rank = [](std::string_view each) {
    return marks_a_section(each) ? SIZE_MAX : each.find_first_not_of('_');
  };
  return rank(name) < rank(other);
}

// 32-bit Arm's system calls return to the first function of a section, so their caller lies in the padding before it.
bool is_padding(std::string_view name, uint64_t bytes) {
  return bytes < 64 && name.starts_with("__") && (name.ends_with("_text_start") || name.ends_with("_text_end"));
}

}  // namespace

void PackedSymbols::add(const KernelSymbol& symbol) {
  constexpr size_t run_bytes = 2000;
  const size_t most_bytes = max_leb_bytes + symbol.name.size() + 2;
  if (open_ == nullptr || symbol.address != open_end_ || open_bytes_ + most_bytes > open_->symbols.size() ||
      open_->module != symbol.module) {
    if (open_ != nullptr) open_->symbols = apd::Bytes(open_->symbols.begin(), open_->symbols.begin() + open_bytes_);
    open_ = &(runs_[symbol.address] = {std::string(symbol.module), apd::Bytes(std::max(run_bytes, most_bytes))});
    open_bytes_ = 0;
    last_name_.fill(0);
  }
  const std::string_view name = symbol.name;
  const size_t comparable = std::min(name.size(), last_name_.size() - 1);
  const size_t shared = std::mismatch(name.begin(), name.begin() + comparable, last_name_.begin()).first - name.begin();
  uint8_t* to = put_uleb(&open_->symbols[open_bytes_], symbol.size);
  *to++ = shared;
  to = std::ranges::copy(as_bytes(name).subspan(shared), to).out;
  *to++ = 0;
  *std::copy_n(name.begin(), comparable, last_name_.begin()) = 0;
  open_bytes_ = to - open_->symbols.data();
  open_end_ = symbol.address + symbol.size;
}

std::optional<KernelSymbol> PackedSymbols::find(uint64_t address) {
  auto run = runs_.upper_bound(address);
  if (run == runs_.begin()) return {};
  --run;
  KernelSymbol symbol{.address = run->first, .module = run->second.module};
  for (ByteReader in(run->second.symbols); !in.at_end(); symbol.address += symbol.size) {
    symbol.size = in.uleb();
    found_name_.resize(in.fixed<uint8_t>());
    symbol.name = found_name_ += in.c_string();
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
  last_name_ = kept_name_ = std::string(last_name_);
  unread_.erase(0, whole_lines);
  return true;
}

// The kernel's own symbols come in order of address, so each ends the one before. A module's come in any order.
void KernelSymbols::take(const perf::KallsymsLine& line) {
  if (line.name[0] == '$' || (line.name[0] == '.' && line.name.starts_with(".L"))) return;
  const auto improves = [&](std::string_view known) {
    return line.is_function() && (known.empty() || is_better_name(line.name, known));
  };
  if (!line.module.empty()) {
    if (line.module != open_module_) end_module();
    open_module_ = line.module;
    if (std::string& known = module_lines_[line.address]; improves(known)) known = line.name;
    return;
  }
  if (start_ == 0) {
    if (!line.is_function()) return;
    hidden_ = line.address == 0;
    start_ = line.address;
    anchor_ = line.name;
  }
  if (line.address < last_address_ || rereading_) return;
  if (line.address > last_address_) {
    const uint64_t bytes = line.address - last_address_;
    if (line.is_function() && is_padding(last_name_, bytes)) last_name_ = line.name;
    if (!last_name_.empty()) kernel_.add({last_address_, bytes, last_name_});
    last_address_ = line.address;
    last_name_ = {};
  }
  if (improves(last_name_)) last_name_ = line.name;
}

void KernelSymbols::end_module() {
  const auto module = modules_.find(open_module_);
  for (auto line = module_lines_.begin(); line != module_lines_.end(); ++line) {
    const auto& [address, name] = *line;
    if (name.empty()) continue;
    // Code that is in no module, such as a BPF program, has no known end.
    constexpr uint64_t page_bytes = 4 * kib;
    const bool inside = module != modules_.end() && address - module->second.start < module->second.bytes;
    uint64_t end = inside ? module->second.start + module->second.bytes : address + page_bytes;
    if (const auto next = std::next(line); next != module_lines_.end()) end = std::min(end, next->first);
    of_modules_.add({address, end - address, name, open_module_});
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
  const std::string build_id = perf::build_id_in_notes(as_bytes(try_read_file(system_root_ + notes).value_or("")));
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
