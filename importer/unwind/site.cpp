#include "importer/unwind/site.hpp"

#include <algorithm>

#include "importer/unwind/landmarks.hpp"

namespace apdkit::importer {
namespace {

constexpr size_t max_reached_functions = 32;

// The usual frame record: the frame pointer points at its saved value, and the return address lies above that.
FrameRule frame_pointer_rule(Arch arch) {
  const auto word = static_cast<int32_t>(word_bytes(arch));
  FrameRule rule = FrameRule::at_entry(arch);
  rule.cfa = Location::in(frame_registers(arch)[0], 2 * word);
  rule.return_address = Location::stacked(-word);
  rule.frame[0] = Location::stacked(-2 * word);
  return rule;
}

// The table of glibc's lazy binder on AArch64 leaves out what the PLT has pushed, so its return address lies above
// its CFA. The caller's stack starts after that.
FrameRule with_whole_frame(FrameRule rule, Arch arch) {
  constexpr int32_t max_left_out = 64;
  const int32_t slot = rule.return_address.offset;
  if (rule.return_address.kind != Location::Kind::on_stack || slot < 0 || slot > max_left_out) return rule;
  const auto shift = static_cast<uint32_t>(slot) + word_bytes(arch);
  rule.cfa.offset = static_cast<int32_t>(rule.cfa.offset + shift);
  for (Location* location : {&rule.return_address, &rule.frame[0], &rule.frame[1]}) {
    if (location->kind == Location::Kind::on_stack) location->offset = static_cast<int32_t>(location->offset - shift);
  }
  return rule;
}

Reach reach_of(Binary& binary, uint64_t target) {
  Reach reach;
  for (std::vector<uint64_t> waiting{target}; !waiting.empty();) {
    const uint64_t address = waiting.back();
    waiting.pop_back();
    if (std::ranges::any_of(reach.functions, [&](AddressRange range) { return range.holds(address); })) continue;
    const auto function = binary.find_function(address);
    if (function) reach.functions.push_back(function->range);
    const CodeMap* map = function && !function->is_stub ? binary.code_map(address) : nullptr;
    if (map == nullptr || reach.functions.size() > max_reached_functions) {
      reach.anywhere = true;
      continue;
    }
    for (const Jump& jump : map->jumps_from(function->range)) {
      if (jump.to) waiting.push_back(*jump.to);
      reach.anywhere = reach.anywhere || !jump.to;
    }
  }
  return reach;
}

void add_calls_of(Binary& binary, AddressRange function, std::vector<InnerCall>& calls) {
  const CodeMap* map = binary.code_map(function.start);
  for (uint64_t address = function.start, size = 0; map != nullptr && address < function.end; address += size) {
    const std::optional<CodeFacts> facts = map->facts_at(address);
    size = 2;
    if (!facts) continue;
    const Operation op = decode(facts->isa, binary.file().bytes_at(address), address);
    const FrameRule& rule = facts->rule;
    size = op.size;
    if ((op.flow == Operation::Flow::call || op.flow == Operation::Flow::call_indirect) &&
        rule.cfa.reg == sp_register(binary.file().arch()) && rule.return_address.kind == Location::Kind::on_stack) {
      calls.push_back({address + size + (facts->isa == Isa::thumb ? 1 : 0),
                       int64_t{rule.cfa.offset} + rule.return_address.offset, op.flow == Operation::Flow::call});
    }
  }
}

}  // namespace

std::span<const InnerCall> Site::calls_of_callee() {
  if (binary == nullptr || call.kind != CallSite::Kind::direct) return {};
  if (!reach) reach = std::make_unique<Reach>(reach_of(*binary, call.target));
  if (!reach->calls) {
    reach->calls.emplace();
    for (const AddressRange function : reach->functions) add_calls_of(*binary, function, *reach->calls);
  }
  return *reach->calls;
}

Fit Site::fit_of(const Site& callee) {
  if (signal_frame != SignalFrame::none || (outermost && call.kind == CallSite::Kind::none)) return Fit::exact;
  if (binary == nullptr) return Fit::unknown;
  if (call.kind != CallSite::Kind::direct) return call.kind == CallSite::Kind::none ? Fit::no_call : Fit::plausible;
  if (!reach) reach = std::make_unique<Reach>(reach_of(*binary, call.target));
  const auto holds_callee = [&](AddressRange range) { return range.holds(callee.address); };
  if (callee.binary == binary && std::ranges::any_of(reach->functions, holds_callee)) return Fit::exact;
  return reach->anywhere ? Fit::plausible : Fit::other_callee;
}

Site SiteBuilder::in_binary(Binary& binary, uint64_t address, bool interrupted) {
  const ElfFile& file = binary.file();
  const uint64_t next = without_thumb_bit(file.arch(), address);
  Site site;
  site.binary = &binary;
  site.address = interrupted ? next : next - 1;
  const std::optional<FrameDescription> description = binary.frame_description(site.address);
  // Most sites are leaves under an ordinary table entry, for which x86 code need not even be read.
  if (!interrupted || !description || description->is_signal_frame) {
    site.signal_frame = signal_frame_at(file, next, interrupted);
    if (site.signal_frame != SignalFrame::none) return site;
  }
  site.near_entry = is_near_entry(file, site.address);
  if (has_link_register(file.arch())) {
    add_arm_methods(site, description, interrupted);
    note_lost_return(site, interrupted);
  } else if (description) {
    add(site, rule_of_description(*description, file.arch(), site.address), Method::Basis::table);
  } else if (interrupted) {
    add_x86_methods(site);
  }
  if (site.methods[0].rule == nullptr && !site.near_entry && site.frame_without_return == nullptr) {
    add_guesses(site, file.arch(), interrupted);
  }
  if (interrupted) return site;

  site.call = call_before(file, address);
  // A runtime that makes a stack puts at its bottom an address that follows no call.
  const uint64_t inside = site.call.kind == CallSite::Kind::none ? next : site.address;
  site.outermost = site.outermost || is_in_stack_starter(binary.symbols(), inside);
  return site;
}

Site SiteBuilder::without_binary(Arch arch, bool interrupted, bool in_helper_page) {
  Site site;
  if (in_helper_page) add(site, FrameRule::at_entry(arch), Method::Basis::inference);
  add_guesses(site, arch, interrupted);
  return site;
}

void SiteBuilder::add(Site& site, const std::optional<FrameRule>& rule, Method::Basis basis) {
  if (!rule) return;
  site.outermost = site.outermost || rule->is_outermost();
  const FrameRule* const kept = &*rules_.insert(*rule).first;
  Method& free = site.methods[site.methods[0].rule == nullptr ? 0 : 1];
  if (free.rule == nullptr && site.methods[0].rule != kept) free = {kept, basis};
}

void SiteBuilder::add_arm_methods(Site& site, const std::optional<FrameDescription>& description, bool interrupted) {
  Binary& binary = *site.binary;
  const Arch arch = binary.file().arch();
  const auto analysed = [&]() -> std::optional<FrameRule> {
    const Section* section = binary.file().code_section_at(site.address);
    const auto stub = section != nullptr && is_plt(*section) ? binary.find_function(site.address) : std::nullopt;
    if (stub && stub->is_stub) return FrameRule::at_entry(arch);
    const CodeMap* map = binary.code_map(site.address);
    const std::optional<CodeFacts> facts = map != nullptr ? map->facts_at(site.address) : std::nullopt;
    return facts ? std::optional(facts->rule) : std::nullopt;
  };
  const auto described = description ? rule_of_description(*description, arch, site.address) : std::nullopt;
  if (!described) {
    // EXIDX does not hold in a prologue or an epilogue, where only an interrupted frame can be.
    const std::optional<FrameRule> indexed = binary.exception_index().rule_at(site.address);
    add(site, interrupted ? analysed() : indexed, Method::Basis::inference);
    add(site, interrupted ? indexed : analysed(), Method::Basis::inference);
    return;
  }
  // Clang before version 15 describes no epilogue, nor on AArch64 a prologue until its end; some assembly describes
  // nothing. So where the code says otherwise, it is heard first, unless the entry starts in the midst of a function.
  const std::optional<FrameRule> inferred =
      interrupted || described->return_address.kind != Location::Kind::on_stack ? analysed() : std::nullopt;
  if (inferred && (inferred->cfa != described->cfa || inferred->return_address != described->return_address) &&
      rule_of_description(*description, arch, description->range.start) == FrameRule::at_entry(arch)) {
    add(site, inferred, Method::Basis::inference);
  }
  add(site, with_whole_frame(*described, arch), Method::Basis::table);
}

// A function that cannot return need not save lr before its calls. The entry of a new thread does not, and on 32-bit
// Arm Clang leaves the saving out wherever it can: in a main() that ends in exit(), for one.
void SiteBuilder::note_lost_return(Site& site, bool interrupted) {
  const ElfFile& file = site.binary->file();
  if (site.methods[0].rule == nullptr || site.outermost) return;
  FrameRule rule = *site.methods[0].rule;
  const bool in_spent_lr = !interrupted && rule.return_address == Location::in(link_register(file.arch()));
  if (rule.return_address.kind != Location::Kind::unknown && !in_spent_lr) return;
  const FrameRule* const other = site.methods[1].rule;
  if (other != nullptr && other->return_address.kind == Location::Kind::on_stack) return;
  site.outermost = !interrupted && follows_clone(file, site.address);
  site.methods = {};
  rule.return_address = Location::in(pc_register(file.arch()));
  site.frame_without_return = &*rules_.insert(rule).first;
}

// Without a table, the instructions at which a frame pointer is not in force are still easy to tell.
void SiteBuilder::add_x86_methods(Site& site) {
  const ElfFile& file = site.binary->file();
  const std::string_view code = as_text(file.bytes_at(site.address));
  const Section* section = file.code_section_at(site.address);
  FrameRule rule = FrameRule::at_entry(file.arch());
  if (code.starts_with("\x48\x89\xe5") || code.starts_with("\x89\xe5")) {  // mov %rsp, %rbp
    rule.cfa.offset *= 2;
  } else if (!code.starts_with('\x55') && !code.starts_with('\xc3') && !code.starts_with("\xf3\x0f\x1e") &&
             (section == nullptr || !is_plt(*section))) {  // push %rbp; ret; endbr
    return;
  }
  add(site, rule, Method::Basis::inference);
  add(site, frame_pointer_rule(file.arch()), Method::Basis::frame_pointer);
}

void SiteBuilder::add_guesses(Site& site, Arch arch, bool interrupted) {
  // Little 32-bit Arm code keeps a frame pointer; most AArch64 and x86 code without tables does.
  if (interrupted && arch == Arch::arm) add(site, FrameRule::at_entry(arch), Method::Basis::convention);
  add(site, frame_pointer_rule(arch), Method::Basis::frame_pointer);
  if (interrupted) add(site, FrameRule::at_entry(arch), Method::Basis::convention);
}

}  // namespace apdkit::importer
