#include "importer/unwind/site_traits.hpp"

#include <bit>

#include "importer/unwind/landmarks.hpp"

namespace apdkit::importer {
namespace {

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

uint64_t digest_of(const Location& location) {
  return uint64_t{static_cast<uint32_t>(location.offset)} << 16 | location.reg << 8 |
         static_cast<uint8_t>(location.kind);
}

size_t digest_of(std::initializer_list<uint64_t> words) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(words.begin()), words.size() * sizeof(uint64_t)});
}

}  // namespace

size_t TraitsBuilder::Digest::operator()(const FrameRule& rule) const {
  return digest_of({digest_of(rule.cfa), digest_of(rule.return_address), digest_of(rule.frame[0]),
                    digest_of(rule.frame[1]), rule.cfa.expression.size()});
}

size_t TraitsBuilder::Digest::operator()(const SiteTraits& site) const {
  return digest_of({std::bit_cast<uintptr_t>(site.methods[0].rule), std::bit_cast<uintptr_t>(site.methods[1].rule),
                    std::bit_cast<uintptr_t>(site.frame_without_return), std::bit_cast<uintptr_t>(site.binary),
                    site.address_shift});
}

TraitsIndex TraitsBuilder::keep(SiteTraits site, Arch arch) {
  const bool ordinary = !site.outermost && !site.may_be_signal() && site.methods[0].rule != nullptr &&
                        site.methods[0].basis <= Method::Basis::inference;
  if (ordinary) site.plain = PlainRule::of(*site.methods[0].rule, arch);
  return traits_.intern(site);
}

TraitsIndex TraitsBuilder::in_binary(Binary& binary, uint64_t address, bool interrupted, uint64_t address_shift) {
  const ElfFile& file = binary.file();
  const uint64_t next = without_thumb_bit(file.arch(), address);
  const uint64_t inside = interrupted ? next : next - 1;
  SiteTraits site{.binary = &binary, .address_shift = address_shift};
  const std::optional<FrameDescription> description = binary.frame_description(inside);
  // Most sites are leaves under an ordinary table entry, for which x86 code need not even be read.
  if (!interrupted || !description || description->is_signal_frame) {
    site.signal_frame = signal_frame_at(file, next, interrupted);
    if (site.signal_frame != SignalFrame::none) return keep(site, file.arch());
  }
  site.near_entry = is_near_entry(file, inside);
  if (has_link_register(file.arch())) {
    add_arm_methods(site, inside, description, interrupted);
    note_lost_return(site, inside, interrupted);
  } else if (description) {
    add(site, rule_of_description(*description, file.arch(), inside), Method::Basis::table);
  } else if (interrupted) {
    add_x86_methods(site, inside);
  }
  if (site.methods[0].rule == nullptr && !site.near_entry && site.frame_without_return == nullptr) {
    add_guesses(site, file.arch(), interrupted);
  }
  if (!interrupted) {
    site.thumb = address != next;
    site.call = call_before(file, address).kind;
    // A runtime that makes a stack puts at its bottom an address that follows no call.
    site.outermost = site.outermost || is_in_stack_starter(binary.symbols(), site.follows_call() ? inside : next);
  }
  return keep(site, file.arch());
}

TraitsIndex TraitsBuilder::without_binary(Arch arch, bool interrupted, Unread what) {
  SiteTraits site{.may_be_kernels = what == Unread::small_mapping};
  if (what == Unread::arm_helpers) add(site, FrameRule::at_entry(arch), Method::Basis::inference);
  add_guesses(site, arch, interrupted);
  return keep(site, arch);
}

void TraitsBuilder::add(SiteTraits& site, const std::optional<FrameRule>& rule, Method::Basis basis) {
  if (!rule) return;
  site.outermost = site.outermost || rule->is_outermost();
  const FrameRule* const kept = &*rules_.insert(*rule).first;
  Method& free = site.methods[site.methods[0].rule == nullptr ? 0 : 1];
  if (free.rule == nullptr && site.methods[0].rule != kept) free = {basis, kept};
}

void TraitsBuilder::add_arm_methods(SiteTraits& site, uint64_t address,
                                    const std::optional<FrameDescription>& description, bool interrupted) {
  Binary& binary = *site.binary;
  const Arch arch = binary.file().arch();
  const auto analysed = [&]() -> std::optional<FrameRule> {
    const Section* section = binary.file().code_section_at(address);
    const auto stub = section != nullptr && is_plt(*section) ? binary.find_function(address) : std::nullopt;
    if (stub && stub->is_stub) return FrameRule::at_entry(arch);
    const CodeMap* map = binary.code_map(address);
    const std::optional<CodeFacts> facts = map != nullptr ? map->facts_at(address) : std::nullopt;
    return facts ? std::optional(facts->rule) : std::nullopt;
  };
  const auto described = description ? rule_of_description(*description, arch, address) : std::nullopt;
  if (!described) {
    // EXIDX does not hold in a prologue or an epilogue, where only an interrupted frame can be.
    const std::optional<FrameRule> indexed = binary.exception_index().rule_at(address);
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
void TraitsBuilder::note_lost_return(SiteTraits& site, uint64_t address, bool interrupted) {
  const ElfFile& file = site.binary->file();
  if (site.methods[0].rule == nullptr || site.outermost) return;
  FrameRule rule = *site.methods[0].rule;
  const bool in_spent_lr = !interrupted && rule.return_address == Location::in(link_register(file.arch()));
  if (rule.return_address.kind != Location::Kind::unknown && !in_spent_lr) return;
  const FrameRule* const other = site.methods[1].rule;
  if (other != nullptr && other->return_address.kind == Location::Kind::on_stack) return;
  site.outermost = !interrupted && follows_clone(file, address);
  site.methods = {};
  rule.return_address = Location::in(pc_register(file.arch()));
  site.frame_without_return = &*rules_.insert(rule).first;
}

// Without a table, the instructions at which a frame pointer is not in force are still easy to tell.
void TraitsBuilder::add_x86_methods(SiteTraits& site, uint64_t address) {
  const ElfFile& file = site.binary->file();
  const std::string_view code = as_text(file.bytes_at(address));
  const Section* section = file.code_section_at(address);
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

void TraitsBuilder::add_guesses(SiteTraits& site, Arch arch, bool interrupted) {
  // Little 32-bit Arm code keeps a frame pointer; most AArch64 and x86 code without tables does.
  if (interrupted && arch == Arch::arm) add(site, FrameRule::at_entry(arch), Method::Basis::convention);
  add(site, frame_pointer_rule(arch), Method::Basis::frame_pointer);
  if (interrupted) add(site, FrameRule::at_entry(arch), Method::Basis::convention);
}

}  // namespace apdkit::importer
