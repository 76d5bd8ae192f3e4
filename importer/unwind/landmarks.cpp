#include "importer/unwind/landmarks.hpp"

#include <algorithm>

namespace apdkit::importer {
namespace {

using namespace std::string_view_literals;

struct SignalReturn {
  Arch arch;
  std::string_view set_number;  // of sigreturn or rt_sigreturn
  SignalFrame frame;
};

constexpr std::array<SignalReturn, 8> signal_returns{{
    {Arch::arm, "\x77\x70\xa0\xe3"sv, SignalFrame::arm},  // mov r7, #119
    {Arch::arm, "\x77\x27"sv, SignalFrame::arm},
    {Arch::arm, "\x4f\xf0\x77\x07"sv, SignalFrame::arm},
    {Arch::arm, "\xad\x70\xa0\xe3"sv, SignalFrame::arm_rt},  // mov r7, #173
    {Arch::arm, "\xad\x27"sv, SignalFrame::arm_rt},
    {Arch::arm, "\x4f\xf0\xad\x07"sv, SignalFrame::arm_rt},
    {Arch::aarch64, "\x68\x11\x80\xd2"sv, SignalFrame::aarch64},            // mov x8, #139
    {Arch::x86_64, "\x48\xc7\xc0\x0f\x00\x00\x00"sv, SignalFrame::x86_64},  // mov $15, %rax
}};

// The ways to load the number of clone or clone3.
constexpr std::array arm_clone_numbers{"\x78\x70\xa0\xe3"sv, "\x78\x27"sv, "\x4f\xf0\x78\x07"sv, "\xb3\x71\x00\xe3"sv,
                                       "\x40\xf2\xb3\x17"sv};
constexpr std::array aarch64_clone_numbers{"\x88\x1b\x80\xd2"sv, "\x68\x36\x80\xd2"sv};

bool starts_with_system_call(Arch arch, std::string_view code) {
  if (arch == Arch::x86_64) return code.starts_with("\x0f\x05");
  if (arch == Arch::aarch64) return code.starts_with("\x01\x00\x00\xd4"sv);
  return code.starts_with("\x00\xdf"sv) || (code.size() >= 4 && code[3] == '\xef');
}

}  // namespace

SignalFrame signal_frame_at(const ElfFile& file, uint64_t address, bool interrupted) {
  for (const SignalReturn& known : signal_returns) {
    if (known.arch != file.arch()) continue;
    const auto starts_at = [&](uint64_t at) {
      const std::string_view code = as_text(file.glance_at(at));
      return code.starts_with(known.set_number) &&
             starts_with_system_call(known.arch, code.substr(known.set_number.size()));
    };
    if (starts_at(address) || (interrupted && starts_at(address - known.set_number.size()))) return known.frame;
  }
  return SignalFrame::none;
}

bool is_near_entry(const ElfFile& file, uint64_t address) {
  constexpr uint64_t entry_code_bytes = 128;  // the loader's is the longest
  return file.entry() != 0 && address - without_thumb_bit(file.arch(), file.entry()) < entry_code_bytes;
}

bool follows_clone(const ElfFile& file, uint64_t address) {
  constexpr uint64_t bytes_back = 96;
  const Section* section = file.code_section_at(address);
  if (section == nullptr) return false;
  const uint64_t first = address - std::min(bytes_back, address - section->range.start);
  const std::string_view code = as_text(ByteReader(file.bytes_at(first)).bytes(address - first));
  const auto leads_to_system_call = [&](std::string_view number) {
    for (size_t at = code.find(number); at < code.size(); ++at) {
      if (starts_with_system_call(file.arch(), code.substr(at))) return true;
    }
    return false;
  };
  return file.arch() == Arch::arm ? std::ranges::any_of(arm_clone_numbers, leads_to_system_call)
                                  : std::ranges::any_of(aarch64_clone_numbers, leads_to_system_call);
}

bool is_in_stack_starter(const SymbolTable& symbols, uint64_t address) {
  constexpr uint32_t max_starter_bytes = 512;  // spares reading the names of most functions
  const CodeSymbol* symbol = symbols.nearest(address);
  if (symbol == nullptr || !symbol->range().holds(address) || symbol->size > max_starter_bytes) return false;
  std::string_view name = symbol->name;
  if (name.ends_with(".abi0")) name.remove_suffix(5);
  return name == "runtime.goexit" || name == "runtime.mstart" || name == "runtime.rt0_go" ||
         name == "__start_context" || name == "__startcontext";
}

}  // namespace apdkit::importer
